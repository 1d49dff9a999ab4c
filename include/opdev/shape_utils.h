// The vendor's functions on shapes. C++17.
#pragma once

#include <algorithm>
#include <cstdint>

#include "opdev/common_types.h"

namespace op {

using ShapeVector = FVector<int64_t>;

inline ShapeVector ToShapeVector(const Shape& shape) { return {shape.begin(), shape.end()}; }

inline void ToShape(const int64_t* dims, uint64_t rank, Shape& shape) {
  shape = {dims, dims + std::min<uint64_t>(rank, kMaxRank)};
  shape.SetDimNum(rank);
}

inline void ToShape(const ShapeVector& dims, Shape& shape) { ToShape(dims.data(), dims.size(), shape); }

inline void ToContiguousStrides(const Shape& shape, Strides& strides) { strides = DenseStrides(shape); }

/// Sets `result` to the shape to which both broadcast, or returns false.
inline bool BroadcastInferShape(const Shape& a, const Shape& b, Shape& result) {
  const Shape& shorter = a.size() < b.size() ? a : b;
  Shape shape = a.size() < b.size() ? b : a;
  int axis = shape.size() - shorter.size();
  for (const int64_t extent : shorter) {
    if (shape[axis] == 1) shape[axis] = extent;
    if (extent != 1 && extent != shape[axis]) return false;
    ++axis;
  }
  result = shape;
  return true;
}

}  // namespace op
