// The shape that tiling functions take. C++17.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace ge {

class Shape {
 public:
  Shape() = default;
  explicit Shape(std::vector<int64_t> dims) : dims_(std::move(dims)) {}

  size_t GetDimNum() const { return dims_.size(); }
  std::vector<int64_t> GetDims() const { return dims_; }

  /// 0 for an axis that the shape lacks.
  int64_t GetDim(size_t axis) const { return axis < dims_.size() ? dims_[axis] : 0; }

 private:
  std::vector<int64_t> dims_;
};

}  // namespace ge
