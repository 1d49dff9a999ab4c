#include <algorithm>
#include <cmath>
#include <numeric>

#include "aclnnop/aclnn_argsort.h"
#include "tests/operators/harness/rearranged.h"
#include "tests/operators/harness/record.h"

namespace foothill::testing {
namespace {

Argument Order(const Dims& shape, const Values& positions = {}) { return Out(shape, positions).As(ACL_INT64); }

Call RandomArgsort(Random& random) {
  Dims shape = random.Shape(1, 3);
  const RandomAxis along(random, shape);
  if (CountOf(shape) < 100 && random.Flip()) shape[along.axis] *= random.Int(2, 40);
  const double reach = random.Pick({3.0, 1e3, 1e15});  // many ties, few digits, and many
  Argument self = random.Input(shape, -reach, reach);
  if (op::kFloats.Contains(random.dtype())) {
    for (double& value : self.values) {
      if (random.Int(0, 9) == 0) value = random.Pick<double>({NAN, -NAN, 0.0, -0.0, INFINITY, -INFINITY});
    }
  }
  const bool descending = random.Flip();
  const auto less = [](double a, double b) { return a < b || (!std::isnan(a) && std::isnan(b)); };

  const int64_t length = shape[along.axis];
  const int64_t stride = CountOf(Dims(shape.begin() + along.axis + 1, shape.end()));
  Values positions(self.values.size());
  for (int64_t first = 0; first < std::ssize(positions); ++first) {
    if (first / stride % length != 0) continue;
    Dims order(length);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(
        order, [&](double a, double b) { return descending ? less(b, a) : less(a, b); },
        [&](int64_t i) { return self.values[first + i * stride]; });
    for (int64_t i = 0; i < length; ++i) positions[first + i * stride] = static_cast<double>(order[i]);
  }
  return {self, along.dim, descending, Order(shape, positions)};
}

const Register kArgsort({
    .api = FOOTHILL_API(aclnnArgsort),
    .parameters = "self dim descending out",
    .dtypes = op::kAllIntegers | op::kFloats,
    .tolerance = {},
    .samples =
        {
            {In({4}, {3, 1, 3, 2}), 0, false, Order({4}, {1, 3, 0, 2})},
            {In({4}, {3, 1, 3, 2}), -1, true, Order({4}, {0, 2, 3, 1})},
            {In({}, {3}), 0, false, Order({}, {0})},
            {In({2, 0}), 0, false, Order({2, 0})},
            {op::kFloats, {In({5}, {-NAN, 0.0, INFINITY, -0.0, -1}), 0, false, Order({5}, {4, 1, 3, 2, 0})}},
            {{ACL_INT64}, {In({3}, {0x1p62, -0x1p63, 0}), 0, true, Order({3}, {0, 2, 1})}},
        },
    .generate = RandomArgsort,
    .refusals =
        {
            {"dim", 1, "dim must be from -1 to 0, got 1"},
            {"out", Out({4}).As(ACL_INT32), "out must have dtype INT64"},
            {"out", Order({3}), "out must have the shape of self"},
        },
});

}  // namespace
}  // namespace foothill::testing
