#include <algorithm>
#include <cmath>

#include "aclnnop/aclnn_reduce_sum.h"
#include "tests/operators/harness/record.h"

namespace foothill::testing {
namespace {

Call RandomSum(Random& random) {
  const Argument self = random.Input(random.Shape(0, 6), 0, 4);
  const auto rank = std::ssize(self.shape);
  const bool all = random.Int(0, 4) == 0;
  Dims axes;
  for (int64_t axis = 0; axis < rank && !all; ++axis) {
    if (random.Flip()) axes.push_back(random.Flip() ? axis : axis - rank);
  }
  Dims kept = axes.empty() ? Dims(rank, 1) : self.shape;
  Dims dropped;
  for (int64_t axis = 0; axis < rank && !axes.empty(); ++axis) {
    if (std::ranges::count(axes, axis) + std::ranges::count(axes, axis - rank) == 0) {
      dropped.push_back(kept[axis]);
    } else {
      kept[axis] = 1;
    }
  }
  std::vector<long double> sums(CountOf(kept));
  for (int64_t i = 0; i < std::ssize(self.values); ++i) sums[Ravel(Unravel(i, self.shape), kept)] += self.values[i];
  const bool keep_dims = random.Flip();
  return {self, Ints(axes), keep_dims, kT, Out(keep_dims ? kept : dropped, {sums.begin(), sums.end()})};
}

const Register kReduceSum({
    .api = FOOTHILL_API(aclnnReduceSum),
    .parameters = "self dims keepDims dtype out",
    .dtypes = op::kNumbers,
    .tolerance = {.ulps = 16},  // chains of up to 128 additions before the total takes over
    .samples =
        {
            {In({2, 3}, {1, 2, 3, 4, 5, 6}), Ints({1}), false, kT, Out({2}, {6, 15})},
            {In({2, 3}, {1, 2, 3, 4, 5, 6}), Ints({-2}), true, kT, Out({1, 3}, {5, 7, 9})},
            {In({3}, {1, 2, 3}), Ints({0}), false, kT, Out({1}, {6})},
            {In({}, {1}), Ints({-1}), true, kT, Out({}, {1})},
            {In({2, 0}), Ints({1}), false, kT, Out({2}, {0, 0})},
            {In({0, 2}), Ints({1}), false, kT, Out({0})},
            // Each element is converted before it is added.
            {op::kAllFloats, {In({2}, {1.5, 1.5}), Ints({}), false, ACL_INT32, Out({}, {2}).As(ACL_INT32)}},
            {op::kBool, {In({3}, {1, 0, 1}), Ints({}), false, ACL_INT64, Out({}, {2}).As(ACL_INT64)}},
            {{ACL_INT8}, {In({2}, {1, -1}), Ints({}), false, ACL_BOOL, Out({}, {1}).As(ACL_BOOL)}},
            {op::kAllFloats, {In({2}, {INFINITY, -INFINITY}), Ints({}), false, kT, Out({}, {NAN})}},
        },
    .generate = RandomSum,
    .refusals =
        {
            {"dims", Ints({2}), "dims must be from -2 to 1, got 2"},
            {"dims", Ints({1, -1}), "dims must name each axis once, got axis 1 twice"},
            {"dtype", ACL_DOUBLE, "out must have the type that dtype names, DOUBLE, got FLOAT"},
            {"out", Out({2, 1}), "out must have shape [2], got [2, 1]"},
        },
});

}  // namespace
}  // namespace foothill::testing
