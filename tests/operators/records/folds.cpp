#include <algorithm>
#include <cmath>
#include <numeric>

#include "aclnnop/aclnn_mean.h"
#include "aclnnop/aclnn_norm.h"
#include "aclnnop/aclnn_reduce_sum.h"
#include "tests/operators/harness/record.h"
#include "tests/operators/harness/rows.h"

namespace foothill::testing {
namespace {

/// self, dims, keepDims and out, which holds `fold` of the values of each row.
template <class Fold>
Call RandomFold(Random& random, double least, const Fold& fold) {
  const Argument self = random.Input(random.Shape(0, 6), least, 4);
  const auto rank = std::ssize(self.shape);
  const bool all = random.Int(0, 4) == 0;
  Dims axes;
  Dims every_axis;
  for (int64_t axis = 0; axis < rank; ++axis) {
    if (!all && random.Flip()) axes.push_back(random.Flip() ? axis : axis - rank);
    every_axis.push_back(axis);
  }
  const RowSplit split(self.shape, axes.empty() ? every_axis : axes);
  Values results;
  for (const Dims& row : split.rows) {
    Values values;
    for (const int64_t i : row) values.push_back(self.values[i]);
    results.push_back(fold(values));
  }
  const bool keep_dims = random.Flip();
  return {self, Ints(axes), keep_dims, Out(split.Reduced(keep_dims), results)};
}

double SumOf(const Values& values) { return static_cast<double>(std::accumulate(values.begin(), values.end(), 0.0L)); }

Call WithDtype(Call call) {
  call.insert(call.end() - 1, Argument(kT));
  return call;
}

Call RandomSum(Random& random) { return WithDtype(RandomFold(random, 0, SumOf)); }

Call RandomMean(Random& random) {
  return WithDtype(RandomFold(random, 0, [&](const Values& values) {
    const double mean = SumOf(values) / static_cast<double>(values.size());
    return op::kIntegers.Contains(random.dtype()) ? std::trunc(mean) : mean;
  }));
}

Call RandomNorm(Random& random) {
  const auto p = random.Pick<double>({0, 1, 2, 2, 3, 0.5, -1, INFINITY, -INFINITY});
  Call call = RandomFold(random, -4, [p](Values values) {
    for (double& value : values) value = std::abs(value);
    if (std::isinf(p)) return p > 0 ? std::ranges::max(values) : std::ranges::min(values);
    for (double& value : values) value = p == 0 && value == 0 ? 0 : std::pow(value, p);
    return p == 0 ? SumOf(values) : std::pow(SumOf(values), 1 / p);
  });
  call.insert(call.begin() + 1, Value(p));
  return call;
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

const Register kMean({
    .api = FOOTHILL_API(aclnnMean),
    .parameters = "self dim keepDim dtype out",
    .dtypes = op::kIntegers | op::kAllFloats | op::kComplex,
    .tolerance = {.ulps = 16},  // as for the sum
    .samples =
        {
            {In({2, 3}, {1, 2, 3, 4, 5, 6}), Ints({1}), false, kT, Out({2}, {2, 5})},
            {In({2}, {100, 120}), Ints({}), true, kT, Out({1}, {110})},
            {{ACL_INT32}, {In({2}, {-1, -2}), Ints({0}), false, kT, Out({}, {-1})}},
            {{ACL_INT32}, {In({2}, {1, 2}), Ints({0}), false, ACL_FLOAT, Out({}, {1.5}).As(ACL_FLOAT)}},
            {{ACL_FLOAT16}, {In({2}, {60000, 60000}), Ints({0}), false, kT, Out({}, {60000})}},
            {op::kAllFloats, {In({2, 0}), Ints({1}), false, kT, Out({2}, {NAN, NAN})}},
            {op::kIntegers, {In({2, 0}), Ints({1}), false, kT, Out({2}, {0, 0})}},
        },
    .generate = RandomMean,
    .refusals =
        {
            {"dim", Ints({2}), "dim must be from -2 to 1, got 2"},
            {"dtype", ACL_BOOL, "dtype must be"},
            {"out", Out({2, 1}), "out must have shape [2], got [2, 1]"},
        },
});

const Register kNorm({
    .api = FOOTHILL_API(aclnnNorm),
    .parameters = "self pScalar dim keepdim out",
    .dtypes = op::kFloats,
    .tolerance = {.ulps = 16},  // as for the sum
    .samples =
        {
            {In({2, 2}, {3, -4, 0, 2}), Value(2), Ints({1}), true, Out({2, 1}, {5, 2})},
            {In({2, 2}, {3, -4, 0, 2}), Value(0), Ints({1}), false, Out({2}, {2, 1})},
            {In({2, 2}, {3, -4, 0, 2}), Value(1, ACL_INT64), Ints({0}), false, Out({2}, {3, 6})},
            {In({2, 2}, {3, -6, 0, 2}), Value(-1), Ints({1}), false, Out({2}, {2, 0})},
            {In({2, 2}, {3, -4, NAN, 2}), Value(INFINITY), Ints({1}), false, Out({2}, {4, NAN})},
            {In({2, 2}, {3, -4, 2, NAN}), Value(-INFINITY), Ints({1}), false, Out({2}, {3, NAN})},
            {In({2}, {1024, 0}), Value(20), Ints({}), false, Out({}, {1024})},
            {In({2, 0}), Value(2), Ints({1}), false, Out({2}, {0, 0})},
        },
    .generate = RandomNorm,
    .refusals =
        {
            {"pScalar", Value(NAN), "pScalar must be a number, got NaN"},
            {"out", Out({2}), "out must have shape [2, 1], got [2]"},
        },
});

}  // namespace
}  // namespace foothill::testing
