// References for operators that only move elements.
#pragma once

#include <functional>

#include "tests/operators/harness/random.h"

namespace foothill::testing {

/// An output of `shape` whose element at each position is `element(position)`.
inline Argument OutBy(const Dims& shape, const std::function<double(Dims)>& element) {
  Values values(CountOf(shape));
  for (int64_t i = 0; i < std::ssize(values); ++i) values[i] = element(Unravel(i, shape));
  return Out(shape, values);
}

inline double At(const Argument& tensor, const Dims& position) { return tensor.values[Ravel(position, tensor.shape)]; }

/// Values that are mostly distinct, in any dtype.
inline Argument Distinct(Random& random, const Dims& shape) { return random.Input(shape, -120, 120); }

struct RandomAxis {
  RandomAxis(Random& random, const Dims& shape)
      : axis(random.Int(0, std::ssize(shape) - 1)), dim(random.Flip() ? axis : axis - std::ssize(shape)) {}

  int64_t axis;
  int64_t dim;  // the same, perhaps counted from the back
};

}  // namespace foothill::testing
