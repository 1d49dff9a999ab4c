#include <algorithm>
#include <cmath>

#include "aclnnop/aclnn_argmax.h"
#include "aclnnop/aclnn_cumsum.h"
#include "tests/operators/harness/record.h"
#include "tests/operators/harness/rows.h"

namespace foothill::testing {
namespace {

Call RandomArgMax(Random& random) {
  const Argument self = random.Input(random.Shape());
  const int64_t axis = AnyAxis(random, self.shape);
  const RowSplit split(self.shape, {axis});
  Values indices;
  for (const Dims& row : split.rows) {
    const auto first = std::ranges::max_element(row, {}, [&](int64_t i) { return self.values[i]; });
    indices.push_back(static_cast<double>(first - row.begin()));
  }
  const bool keep = random.Flip();
  return {self, axis, keep, Out(split.Reduced(keep), indices).As(random.Pick({ACL_INT32, ACL_INT64}))};
}

Call RandomCumsum(Random& random) {
  const Argument self = random.Input(random.Shape(), 0, 4);
  const int64_t axis = AnyAxis(random, self.shape);
  const RowSplit split(self.shape, {axis});
  Values sums(self.values.size());
  for (const Dims& row : split.rows) {
    double total = 0;
    for (const int64_t i : row) sums[i] = total += self.values[i];
  }
  return {self, axis, kT, Out(self.shape, sums)};
}

const Register kArgMax({
    .api = FOOTHILL_API(aclnnArgMax),
    .parameters = "self dim keepdim out",
    .dtypes = op::kIntegers | op::kAllFloats,
    .tolerance = {},
    .samples =
        {
            {In({2, 3}, {1, 7, 7, 4, 0, 4}), 1, false, Out({2}, {1, 0}).As(ACL_INT32)},
            {In({2, 3}, {1, 7, 7, 4, 0, 7}), -2, true, Out({1, 3}, {1, 0, 0}).As(ACL_INT64)},
            {In({}, {5}), 0, false, Out({}, {0}).As(ACL_INT64)},
            {In({0, 3}), 1, false, Out({0}).As(ACL_INT64)},
            {op::kAllFloats,
             {In({3, 3}, {INFINITY, NAN, NAN, -INFINITY, -INFINITY, -INFINITY, -1, -0.0, 0}), 1, false,
              Out({3}, {1, 0, 1}).As(ACL_INT64)}},
            {{ACL_INT32, ACL_INT64}, {In({2}, {0x1p30, 0x1p30 + 1}), 0, false, Out({}, {1}).As(ACL_INT64)}},
        },
    .generate = RandomArgMax,
    .refusals =
        {
            {"self", In({2, 0}), "self must have elements along dim, got [2, 0]"},
            {"dim", 2, "dim must be from -2 to 1, got 2"},
            {"out", Out({2}), "out must have dtype INT32 or INT64, got FLOAT"},
            {"out", Out({3}).As(ACL_INT32), "out must have shape [2], got [3]"},
        },
});

const Register kCumsum({
    .api = FOOTHILL_API(aclnnCumsum),
    .parameters = "self dim dtype out",
    .dtypes = op::kIntegers | op::kAllFloats | op::kComplex,
    .tolerance = {.ulps = 1},
    .samples =
        {
            {In({2, 3}, {1, 2, 3, 4, 5, 6}), 1, kT, Out({2, 3}, {1, 3, 6, 4, 9, 15})},
            {In({2, 3}, {1, 2, 3, 4, 5, 6}), -2, kT, Out({2, 3}, {1, 2, 3, 5, 7, 9})},
            {In({2, 0}), 1, kT, Out({2, 0})},
            {In({3}, {1, 0, 1}).As(ACL_BOOL), 0, kT, Out({3}, {1, 1, 2})},
            {{ACL_INT8}, {In({2}, {100, 100}), 0, kT, Out({2}, {100, -56})}},
            // Each element is converted before it is added.
            {op::kAllFloats, {In({2}, {1.5, 1.5}), 0, ACL_INT32, Out({2}, {1, 2}).As(ACL_INT32)}},
        },
    .generate = RandomCumsum,
    .refusals =
        {
            {"dim", -3, "dim must be from -2 to 1, got -3"},
            {"dtype", ACL_DOUBLE, "out must have the type that dtype names"},
            {"out", Out({3, 2}), "out must have the shape of self"},
        },
    .aliases = {{"self", "out"}},
});

}  // namespace
}  // namespace foothill::testing
