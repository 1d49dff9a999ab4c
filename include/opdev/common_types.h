// What the C API's descriptors hold. C++17.
#pragma once

#include <array>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

#include "aclnn/acl_meta.h"
#include "graph/types.h"
#include "opdev/data_type.h"
#include "opdev/shape.h"

namespace foothill {
inline namespace internal {
struct Buffer;
}  // namespace internal
}  // namespace foothill

namespace op {

using DataType = ge::DataType;
using Format = ge::Format;

template <class T, size_t kInlineCapacity = 0>
using FVector = std::vector<T>;

/// An array or a list, with the vendor's names too.
template <class T>
struct Elements : std::vector<T> {
  using std::vector<T>::vector;

  uint64_t Size() const { return this->size(); }
  const T* GetData() const { return this->data(); }
};

}  // namespace op

/// A strided view. Inside an executor it is immutable and stands for memory whose address is known only at launch.
struct aclTensor {
 public:
  aclDataType dtype() const { return dtype_; }
  aclFormat format() const { return format_; }
  const op::Shape& shape() const { return shape_; }
  int rank() const { return shape_.size(); }
  int64_t dim(int axis) const { return shape_[axis]; }

  /// Strides and offset count elements. The stride of an axis of size 1 means nothing.
  const op::Strides& strides() const { return strides_; }
  int64_t stride(int axis) const { return strides_[axis]; }
  int64_t offset() const { return offset_; }

  /// The number of elements; 1 at rank 0.
  int64_t count() const { return count_; }
  bool IsEmpty() const { return count_ == 0; }

  /// Whether the elements lie in row-major order without gaps.
  bool IsDense() const { return dense_; }

  /// The argument that this view comes from, or the reason for its workspace buffer.
  const char* name() const { return name_; }

  /// The executor's record of the memory; null outside an executor.
  foothill::Buffer* buffer() const { return buffer_; }

  /// A copy for use in messages.
  aclTensor Renamed(const char* name) const {
    aclTensor copy = *this;
    copy.name_ = name;
    return copy;
  }

  // The vendor's names. A tensor has one shape and one format here, since clients' storage dims cannot be trusted.

  const op::Shape& GetViewShape() const { return shape_; }
  const op::Shape& GetStorageShape() const { return shape_; }
  const op::Shape& GetOriginalShape() const { return shape_; }
  const op::Strides& GetViewStrides() const { return strides_; }
  int64_t GetViewOffset() const { return offset_; }
  op::DataType GetDataType() const { return static_cast<op::DataType>(dtype_); }
  op::Format GetViewFormat() const { return static_cast<op::Format>(format_); }
  op::Format GetStorageFormat() const { return GetViewFormat(); }
  op::Format GetOriginalFormat() const { return GetViewFormat(); }
  int64_t Size() const { return count_; }
  int64_t Numel() const { return count_; }

 protected:
  /// Sets the view, or returns false if a number is negative or the view exceeds op::kMaxElements.
  bool Assign(aclDataType dtype, aclFormat format, const op::Shape& shape, const op::Strides* strides, int64_t offset);

 private:
  friend struct aclOpExecutor;

  op::Shape shape_;
  op::Strides strides_;
  int64_t offset_ = 0;
  int64_t count_ = 1;
  const char* name_ = "";
  foothill::Buffer* buffer_ = nullptr;
  aclDataType dtype_ = ACL_DT_UNDEFINED;
  aclFormat format_ = ACL_FORMAT_ND;
  bool dense_ = true;
};

/// One value of any type in op::kAllDtypes.
struct aclScalar {
 public:
  aclScalar(const void* value, aclDataType dtype) : dtype_(dtype) {
    std::memcpy(bytes_.data(), value, static_cast<size_t>(op::SizeOf(dtype)));
  }

  template <class T>
  explicit aclScalar(T value) : aclScalar(&value, op::kDtypeOf<T>) {
    static_assert(op::kDtypeOf<T> != ACL_DT_UNDEFINED);
  }

  aclDataType dtype() const { return dtype_; }
  const void* data() const { return bytes_.data(); }

  /// Converted as by aclnnCast.
  aclScalar To(aclDataType dtype) const;

  std::complex<double> ToComplex() const;
  double ToDouble() const { return ToComplex().real(); }

  /// Integers keep their bits; other values are truncated and saturated, and NaN is 0.
  int64_t ToInt64() const;

  /// Whether the value is a whole number, whatever its type.
  bool IsWhole() const;

  // The vendor's names.

  op::DataType GetDataType() const { return static_cast<op::DataType>(dtype_); }
  const void* GetData() const { return data(); }
  size_t Size() const { return static_cast<size_t>(op::SizeOf(dtype_)); }
  bool ToBool() const { return As<bool>(); }
  int8_t ToInt8() const { return As<int8_t>(); }
  int16_t ToInt16() const { return As<int16_t>(); }
  int32_t ToInt32() const { return As<int32_t>(); }
  uint8_t ToUint8() const { return As<uint8_t>(); }
  uint16_t ToUint16() const { return As<uint16_t>(); }
  uint32_t ToUint32() const { return As<uint32_t>(); }
  uint64_t ToUint64() const { return As<uint64_t>(); }
  float ToFloat() const { return As<float>(); }

 private:
  template <class T>
  T As() const {
    T value;
    std::memcpy(&value, To(op::kDtypeOf<T>).data(), sizeof(T));
    return value;
  }

  alignas(16) std::array<std::byte, 16> bytes_{};
  aclDataType dtype_;
};

struct aclIntArray : op::Elements<int64_t> {
  using Elements::Elements;
};
struct aclFloatArray : op::Elements<float> {
  using Elements::Elements;
};
struct aclBoolArray : op::Elements<bool> {
  using Elements::Elements;
};
struct aclTensorList : op::Elements<const aclTensor*> {
  using Elements::Elements;
};
struct aclScalarList : op::Elements<const aclScalar*> {
  using Elements::Elements;
};
