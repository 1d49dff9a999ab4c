#include <cmath>

#include "aclnnop/aclnn_arange.h"
#include "tests/operators/harness/rearranged.h"
#include "tests/operators/harness/record.h"

namespace foothill::testing {
namespace {

Call RandomArange(Random& random) {
  const Dims shape = random.Shape(1, 2);
  const double unit = op::kAllFloats.Contains(random.dtype()) ? 0.125 : 1;
  const double start = unit * static_cast<double>(random.Int(-50, 50));
  const double step = unit * random.Pick({-3, -1, 1, 2});
  const double end = start + step * (static_cast<double>(CountOf(shape)) - random.Pick({0.0, 0.5}));
  return {Value(start), Value(end, ACL_DOUBLE), Value(step),
          OutBy(shape, [&](const Dims& at) { return start + step * static_cast<double>(Ravel(at, shape)); })};
}

const Register kArange({
    .api = FOOTHILL_API(aclnnArange),
    .parameters = "start end step out",
    .dtypes = op::kAllFloats | op::DtypeSet{ACL_INT32, ACL_INT64},
    .tolerance = {},
    .samples =
        {
            {Value(0.5), Value(3), Value(1), Out({3}, {0.5, 1.5, 2.5}).As(ACL_FLOAT)},
            {Value(5, ACL_INT64), Value(0, ACL_INT32), Value(-2, ACL_INT8), Out({1, 3}, {5, 3, 1})},
            {Value(2), Value(2), Value(1), Out({0})},
            // The quotient is 3 in f32, and just above it in f64.
            {{ACL_FLOAT}, {Value(0), Value(0.3), Value(0.1), Out({3}, {0, 0.1F, 0.2F})}},
            {{ACL_FLOAT}, {Value(0), Value(0.3), Value(0.1), Out({4}, {0, 0.1F, 0.2F, 3.0 * 0.1F})}},
        },
    .generate = RandomArange,
    .refusals =
        {
            {"step", Value(0), "step must lead from start towards end, got 0"},
            {"step", Value(-1), "step must lead from start towards end, got -1"},
            {"end", Value(INFINITY), "end must be finite, got inf"},
            {"out", Out({4}), "out must have 3 elements, got [4]"},
            {"out", Out({3}).As(ACL_INT32), "start must be a whole number"},
        },
});

}  // namespace
}  // namespace foothill::testing
