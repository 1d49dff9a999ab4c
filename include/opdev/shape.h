// Shapes and strides, held without the heap. C++17.
#pragma once

#include <algorithm>
#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <limits>

#include "graph/ascend_string.h"

namespace op {

inline constexpr int kMaxRank = 8;

/// The most elements that a view may hold or span, so that counting them in bits cannot overflow.
inline constexpr int64_t kMaxElements = int64_t{1} << 55;

/// One number per axis, outermost first. Holds at most kMaxRank of them; callers see to that.
class Shape {
 public:
  constexpr Shape() = default;
  constexpr Shape(std::initializer_list<int64_t> values) : Shape(values.begin(), values.end()) {}
  constexpr Shape(const int64_t* first, const int64_t* last) {
    for (; first != last; ++first) push_back(*first);
  }

  static constexpr Shape Filled(int rank, int64_t value) {
    Shape shape;
    while (shape.size() < rank) shape.push_back(value);
    return shape;
  }

  constexpr int size() const { return size_; }
  constexpr bool empty() const { return size_ == 0; }
  constexpr int64_t operator[](int axis) const { return values_[axis]; }
  constexpr int64_t& operator[](int axis) { return values_[axis]; }
  constexpr int64_t back() const { return values_[size_ - 1]; }
  constexpr int64_t& back() { return values_[size_ - 1]; }
  constexpr const int64_t* begin() const { return values_.data(); }
  constexpr const int64_t* end() const { return values_.data() + size_; }
  constexpr void push_back(int64_t value) { values_[size_++] = value; }

  /// The axes from `first` up to, but not including, `last`.
  constexpr Shape Slice(int first, int last) const { return {begin() + first, begin() + last}; }

  /// The product of the values, which must fit.
  constexpr int64_t Count() const {
    int64_t count = 1;
    for (const int64_t value : *this) count *= value;
    return count;
  }

  // The vendor's names, which are safe for any argument.

  /// What GetDim gives for a missing axis, and GetShapeSize on overflow. A shape that outgrows kMaxRank ends with it.
  static constexpr int64_t kInvalidDimValue = std::numeric_limits<int64_t>::min();

  constexpr size_t GetDimNum() const { return static_cast<size_t>(size_); }
  constexpr bool IsScalar() const { return empty(); }
  constexpr int64_t GetDim(size_t axis) const { return axis < GetDimNum() ? values_[axis] : kInvalidDimValue; }

  constexpr int64_t GetShapeSize() const {
    int64_t count = 1;
    for (const int64_t value : *this) {
      if (__builtin_mul_overflow(count, value, &count)) return kInvalidDimValue;
    }
    return count;
  }

  constexpr void SetDimNum(size_t rank) {
    size_ = static_cast<int>(std::min<size_t>(rank, kMaxRank));
    if (rank > kMaxRank) back() = kInvalidDimValue;
  }

  /// Raises the rank to include `axis`.
  constexpr void SetDim(size_t axis, int64_t value) {
    if (axis < kMaxRank) values_[axis] = value;
    SetDimNum(std::max(GetDimNum(), std::min<size_t>(axis, kMaxRank) + 1));
  }

  constexpr Shape& AppendDim(int64_t value) {
    SetDim(GetDimNum(), value);
    return *this;
  }

  friend constexpr bool operator==(const Shape& a, const Shape& b) {
    if (a.size_ != b.size_) return false;
    for (int axis = 0; axis < a.size_; ++axis) {
      if (a[axis] != b[axis]) return false;
    }
    return true;
  }
  friend constexpr bool operator!=(const Shape& a, const Shape& b) { return !(a == b); }

 private:
  std::array<int64_t, kMaxRank> values_{};
  int size_ = 0;
};

using Strides = Shape;

/// Bit i stands for axis i.
using AxisSet = std::bitset<kMaxRank>;

/// The strides of a dense row-major tensor, whose element count must fit.
constexpr Strides DenseStrides(const Shape& shape) {
  Strides strides = shape;
  int64_t stride = 1;
  for (int axis = shape.size() - 1; axis >= 0; --axis) {
    strides[axis] = stride;
    stride *= std::max<int64_t>(shape[axis], 1);
  }
  return strides;
}

/// "[2, 3]".
ge::AscendString ToString(const Shape& shape);

}  // namespace op
