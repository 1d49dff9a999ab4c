// Descriptors that own what they describe and convert to the C API's pointers. Include foothill/testing.h.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <memory>
#include <ostream>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "aclnnop/aclnn_cast.h"
#include "foothill/testing/run_operator.h"
#include "opdev/data_type.h"

namespace foothill::testing {

using Dims = std::vector<int64_t>;

/// Shared ownership of a descriptor.
template <class T>
class Descriptor {
 public:
  T* get() const { return handle_.get(); }
  operator T*() const { return get(); }  // NOLINT(google-explicit-constructor)

 protected:
  Descriptor(T* handle, aclnnStatus (*destroy)(const T*)) : handle_(handle, destroy) {
    if (handle == nullptr) ThrowIfFailed(ACLNN_ERR_PARAM_INVALID);
  }

 private:
  std::shared_ptr<T> handle_;
};

class Scalar : public Descriptor<aclScalar> {
 public:
  /// The dtype follows T.
  template <class T>
  explicit Scalar(T value) : Descriptor(aclCreateScalar(&value, op::kDtypeOf<T>), aclDestroyScalar) {}
};

class IntArray : public Descriptor<aclIntArray> {
 public:
  explicit IntArray(const Dims& values)
      : Descriptor(aclCreateIntArray(values.data(), values.size()), aclDestroyIntArray) {}
  IntArray(std::initializer_list<int64_t> values) : IntArray(Dims(values)) {}
};

/// A view of device memory. Copies and views share the memory, which lives as long as any of them.
class Tensor : public Descriptor<aclTensor> {
 public:
  /// Dense and zero.
  Tensor(aclDataType dtype, const Dims& shape)
      : Tensor(DeviceBytes(BytesFor(dtype, CountOf(shape))), BytesFor(dtype, CountOf(shape)), dtype, shape,
               DenseStrides(shape), 0) {}

  /// Dense, with `values` in row-major order. The dtype follows T; see op::kDtypeOf.
  template <class T>
  Tensor(const Dims& shape, const std::vector<T>& values) : Tensor(op::kDtypeOf<T>, shape) {
    static_assert(op::kDtypeOf<T> != ACL_DT_UNDEFINED);
    if (static_cast<int64_t>(values.size()) != count()) {
      throw Error(ACLNN_ERR_PARAM_INVALID, "Tensor: values must have " + std::to_string(count()) + " elements, got " +
                                               std::to_string(values.size()));
    }
    if constexpr (std::is_same_v<T, bool>) {
      Upload(std::vector<uint8_t>(values.begin(), values.end()).data());
    } else {
      Upload(values.data());
    }
  }

  aclDataType dtype() const { return dtype_; }
  const Dims& shape() const { return shape_; }
  int64_t count() const { return CountOf(shape_); }

  /// The device address from which the offset counts.
  void* storage() const { return storage_.get(); }

  /// Another view of the same memory, which it must not leave. The offset counts from the memory's start.
  Tensor View(const Dims& shape, const Dims& strides, int64_t offset = 0) const {
    bool fits = strides.size() == shape.size() && offset >= 0;
    int64_t last = offset;
    for (size_t axis = 0; fits && axis < shape.size(); ++axis) {
      fits = strides[axis] >= 0;
      last += (shape[axis] - 1) * strides[axis];
    }
    if (!fits || (CountOf(shape) != 0 && BytesFor(dtype_, last + 1) > bytes_)) {
      throw Error(ACLNN_ERR_PARAM_INVALID, "Tensor::View: the view must have a stride for each axis and stay within " +
                                               std::to_string(bytes_) + " bytes");
    }
    return {storage_, bytes_, dtype_, shape, strides, offset};
  }

  Tensor Transposed(size_t axis, size_t other) const {
    Dims shape = shape_;
    Dims strides = strides_;
    std::swap(shape.at(axis), shape.at(other));
    std::swap(strides.at(axis), strides.at(other));
    return View(shape, strides, offset_);
  }

  /// A dense copy, converted by aclnnCast.
  Tensor To(aclDataType dtype) const {
    Tensor converted(dtype, shape_);
    RunOperator(aclnnCastGetWorkspaceSize, aclnnCast, *this, dtype, converted);
    return converted;
  }

  /// The elements in row-major order, converted by aclnnCast unless T is the tensor's own type.
  template <class T>
  std::vector<T> ToHost() const {
    const Tensor dense =
        dtype_ == op::kDtypeOf<T> && offset_ == 0 && strides_ == DenseStrides(shape_) ? *this : To(op::kDtypeOf<T>);
    std::vector<std::conditional_t<std::is_same_v<T, bool>, uint8_t, T>> values(static_cast<size_t>(count()));
    const size_t bytes = values.size() * sizeof(T);
    ThrowIfFailed(aclrtMemcpy(values.data(), bytes, dense.storage(), bytes, ACL_MEMCPY_DEVICE_TO_HOST));
    return std::vector<T>(values.begin(), values.end());
  }

  friend std::ostream& operator<<(std::ostream& out, const Tensor& tensor) {
    out << op::ToString(tensor.dtype_) << " [";
    for (size_t axis = 0; axis < tensor.shape_.size(); ++axis) out << (axis == 0 ? "" : ", ") << tensor.shape_[axis];
    return out << "]";
  }

 private:
  friend class TensorList;

  Tensor(std::shared_ptr<std::byte> storage, size_t bytes, aclDataType dtype, Dims shape, Dims strides, int64_t offset)
      : Descriptor(aclCreateTensor(shape.data(), shape.size(), dtype, strides.data(), offset, ACL_FORMAT_ND,
                                   shape.data(), shape.size(), storage.get()),
                   aclDestroyTensor),
        storage_(std::move(storage)),
        bytes_(bytes),
        dtype_(dtype),
        shape_(std::move(shape)),
        strides_(std::move(strides)),
        offset_(offset) {}

  static int64_t CountOf(const Dims& shape) {
    int64_t count = 1;
    for (const int64_t extent : shape) count *= extent;
    return count;
  }

  static size_t BytesFor(aclDataType dtype, int64_t count) {
    return static_cast<size_t>((count * op::BitsOf(dtype) + 7) / 8);
  }

  static Dims DenseStrides(const Dims& shape) {
    Dims strides(shape.size(), 1);
    for (size_t axis = shape.size(); axis > 1; --axis) strides[axis - 2] = strides[axis - 1] * shape[axis - 1];
    return strides;
  }

  void Upload(const void* values) {
    ThrowIfFailed(aclrtMemcpy(storage(), bytes_, values, bytes_, ACL_MEMCPY_HOST_TO_DEVICE));
  }

  std::shared_ptr<std::byte> storage_;
  size_t bytes_;
  aclDataType dtype_;
  Dims shape_;
  Dims strides_;
  int64_t offset_;
};

/// Keeps its members' memory alive.
class TensorList : public Descriptor<aclTensorList> {
 public:
  explicit TensorList(std::vector<Tensor> members)
      : Descriptor(Create(members), aclDestroyTensorList), members_(std::move(members)) {}

 private:
  // A list destroys the descriptors in it, so it gets its own.
  static aclTensorList* Create(const std::vector<Tensor>& members) {
    std::vector<const aclTensor*> copies;
    copies.reserve(members.size());
    for (const Tensor& member : members) {
      const Dims& shape = member.shape_;
      copies.push_back(aclCreateTensor(shape.data(), shape.size(), member.dtype_, member.strides_.data(),
                                       member.offset_, ACL_FORMAT_ND, shape.data(), shape.size(), member.storage()));
    }
    return aclCreateTensorList(copies.data(), copies.size());
  }

  std::vector<Tensor> members_;
};

}  // namespace foothill::testing
