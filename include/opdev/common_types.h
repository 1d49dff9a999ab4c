// What the C API's descriptors hold. C++17.
#pragma once

#include <array>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

#include "aclnn/acl_meta.h"
#include "opdev/data_type.h"
#include "opdev/shape.h"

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
  aclDataType dtype_ = ACL_DT_UNDEFINED;
  aclFormat format_ = ACL_FORMAT_ND;
  int buffer_ = -1;  // among the executor's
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

 private:
  alignas(16) std::array<std::byte, 16> bytes_{};
  aclDataType dtype_;
};

struct aclIntArray : std::vector<int64_t> {
  using vector::vector;
};
struct aclFloatArray : std::vector<float> {
  using vector::vector;
};
struct aclBoolArray : std::vector<bool> {
  using vector::vector;
};
struct aclTensorList : std::vector<const aclTensor*> {
  using vector::vector;
};
struct aclScalarList : std::vector<const aclScalar*> {
  using vector::vector;
};
