// The rows of a tensor, for the scalar references of reductions, norms and softmax.
#pragma once

#include <cstdint>
#include <vector>

#include "tests/operators/harness/random.h"

namespace foothill::testing {

/// A shape whose elements are grouped into rows that run along some of its axes.
struct RowSplit {
  /// Negative axes count from the back.
  RowSplit(const Dims& shape, const Dims& axes) : kept(shape) {
    const auto rank = std::ssize(shape);
    std::vector<bool> along(rank);
    for (const int64_t axis : axes) {
      if (rank != 0) along[(axis + rank) % rank] = true;
    }
    for (int64_t axis = 0; axis < rank; ++axis) {
      if (along[axis]) {
        kept[axis] = 1;
      } else {
        dropped.push_back(shape[axis]);
      }
    }
    rows.resize(CountOf(kept));
    const int64_t count = CountOf(shape);
    for (int64_t i = 0; i < count; ++i) rows[Ravel(Unravel(i, shape), kept)].push_back(i);
  }

  const Dims& Reduced(bool keep_dims) const { return keep_dims ? kept : dropped; }

  Dims kept;               // the shape with 1 for those axes
  Dims dropped;            // the shape without them
  std::vector<Dims> rows;  // row-major positions, in order
};

/// Counted from either end.
inline int64_t AnyAxis(Random& random, const Dims& shape) {
  return shape.empty() ? random.Int(-1, 0) : random.Int(-std::ssize(shape), std::ssize(shape) - 1);
}

}  // namespace foothill::testing
