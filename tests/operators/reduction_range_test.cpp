// Reductions, scans and losses whose running totals leave the range of their type, or grow long enough to drift.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstdint>
#include <utility>
#include <vector>

#include "aclnnop/aclnn_binary_cross_entropy.h"
#include "aclnnop/aclnn_binary_cross_entropy_backward.h"
#include "aclnnop/aclnn_binary_cross_entropy_with_logits.h"
#include "aclnnop/aclnn_cumprod.h"
#include "aclnnop/aclnn_cumsum.h"
#include "aclnnop/aclnn_dot.h"
#include "aclnnop/aclnn_mean.h"
#include "aclnnop/aclnn_mse_loss.h"
#include "aclnnop/aclnn_mse_loss_backward.h"
#include "aclnnop/aclnn_nll_loss.h"
#include "aclnnop/aclnn_nll_loss_backward.h"
#include "aclnnop/aclnn_norm.h"
#include "aclnnop/aclnn_prod.h"
#include "aclnnop/aclnn_reduce_nansum.h"
#include "aclnnop/aclnn_reduce_sum.h"
#include "foothill/testing.h"

namespace foothill::testing {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;

constexpr int64_t kNone = 0;
constexpr int64_t kMean = 1;
constexpr int64_t kSum = 2;

Tensor Vector(aclDataType dtype, const std::vector<double>& values) {
  return Tensor({std::ssize(values)}, values).To(dtype);
}

Tensor Repeated(aclDataType dtype, int64_t count, double value) {
  return Vector(dtype, std::vector<double>(count, value));
}

double Only(const Tensor& tensor) { return tensor.ToHost<double>().at(0); }

/// `count` copies of a vector, as dense rows and as dense columns. Either way the vector runs along axis 1.
std::vector<Tensor> RowsAndColumns(const Tensor& vector, int64_t count) {
  const int64_t length = vector.count();
  return {vector.View({count, length}, {0, 1}).To(vector.dtype()),
          vector.View({length, count}, {1, 0}).To(vector.dtype()).Transposed(0, 1)};
}

// Lengths and counts that are folded in one piece, in segments, and with rows joined.
const std::vector<std::pair<int64_t, int64_t>> kLayouts{{4, 1}, {256, 37}, {65'536, 3}};

TEST(ReductionRange, SumsAndMeansOverflowOnlyIfTheirResultDoes) {
  for (const auto& [dtype, large] : {std::pair{ACL_FLOAT, 0x1p127}, {ACL_BF16, 0x1p127}, {ACL_DOUBLE, 0x1p1023}}) {
    for (const auto& [length, count] : kLayouts) {
      const Tensor out(dtype, {count});
      std::vector<double> terms(length, large);
      for (const Tensor& x : RowsAndColumns(Vector(dtype, terms), count)) {
        RunOperator(aclnnMeanGetWorkspaceSize, aclnnMean, x, IntArray{1}, false, dtype, out);
        EXPECT_THAT(out.ToHost<double>(), Each(large)) << x;
        RunOperator(aclnnReduceSumGetWorkspaceSize, aclnnReduceSum, x, IntArray{1}, false, dtype, out);
        EXPECT_THAT(out.ToHost<double>(), Each(INFINITY)) << x;
      }
      std::fill(terms.begin() + length / 2, terms.end(), -large);
      terms.back() = 0;
      for (const Tensor& x : RowsAndColumns(Vector(dtype, terms), count)) {
        RunOperator(aclnnReduceSumGetWorkspaceSize, aclnnReduceSum, x, IntArray{1}, false, dtype, out);
        EXPECT_THAT(out.ToHost<double>(), Each(large)) << x;
      }
      if (dtype == ACL_DOUBLE) continue;
      terms.back() = NAN;
      for (const Tensor& x : RowsAndColumns(Vector(dtype, terms), count)) {
        RunOperator(aclnnReduceNansumGetWorkspaceSize, aclnnReduceNansum, x, IntArray{1}, false, dtype, out);
        EXPECT_THAT(out.ToHost<double>(), Each(large)) << x;
      }
    }
  }
}

TEST(ReductionRange, NormsOfHugeAndTinyEntries) {
  for (const aclDataType dtype : {ACL_FLOAT, ACL_BF16}) {
    for (const auto& [length, count] : kLayouts) {
      const Tensor out(ACL_FLOAT, {count});
      for (const double size : {0x1p110, 0x1p-70 * 1.5, 0x1p-120}) {
        for (const Tensor& x : RowsAndColumns(Repeated(dtype, length, -size), count)) {
          for (const double p : {2.0, 16.0, -16.0, 1000.0}) {
            RunOperator(aclnnNormGetWorkspaceSize, aclnnNorm, x, Scalar(p), IntArray{1}, false, out);
            EXPECT_THAT(out, IsClose(Repeated(ACL_FLOAT, count, size * std::pow(length, 1 / p)), 2e-7)) << x << p;
          }
        }
      }
    }
  }
  const Tensor out(ACL_FLOAT, {1});
  for (const auto& [p, norm] : {std::pair{1000.0, 4000.0}, {-1000.0, 3000.0}}) {
    RunOperator(aclnnNormGetWorkspaceSize, aclnnNorm, Vector(ACL_FLOAT, {3500, 3000, -4000}), Scalar(p), IntArray{0},
                false, out);
    EXPECT_EQ(Only(out), norm);
  }
}

TEST(ReductionRange, ProductsComeBackFromBeyondDouble) {
  for (const aclDataType dtype : {ACL_FLOAT, ACL_DOUBLE}) {
    for (const auto& [length, count] : kLayouts) {
      std::vector<double> factors(length, 0x1p100);
      std::fill(factors.begin() + length / 2, factors.end(), 0x1p-100);
      factors.front() *= -3;
      const Tensor out(dtype, {count});
      for (const Tensor& x : RowsAndColumns(Vector(dtype, factors), count)) {
        RunOperator(aclnnProdDimGetWorkspaceSize, aclnnProdDim, x, 1, false, dtype, out);
        EXPECT_THAT(out.ToHost<double>(), Each(-3)) << x;
        RunOperator(aclnnCumprodGetWorkspaceSize, aclnnCumprod, x, Scalar(1), dtype, x);
        EXPECT_EQ(x.ToHost<double>().back(), -3) << x;
        EXPECT_EQ(x.ToHost<double>()[length - 2], -0x3p100) << x;
      }
    }
  }
  // A partial product that is subnormal would lose digits, and still look sound.
  const Tensor out(ACL_DOUBLE, {1});
  RunOperator(aclnnProdGetWorkspaceSize, aclnnProd, Vector(ACL_DOUBLE, {0x1.00001p-535, 0x1p-535, 0x1p1000}),
              ACL_DOUBLE, out);
  EXPECT_EQ(Only(out), 0x1.00001p-70);
}

TEST(ReductionRange, ComplexTotals) {
  using Complexes = std::vector<std::complex<double>>;
  const Tensor x({4}, Complexes{{0, 0x1p1023}, {0, 0x1p1023}, {0x1p-1023, 0}, {0x1p-1023, 0}});
  const Tensor out(ACL_COMPLEX128, {1});
  RunOperator(aclnnProdGetWorkspaceSize, aclnnProd, x, ACL_COMPLEX128, out);
  EXPECT_EQ(out.ToHost<std::complex<double>>(), (Complexes{{-1, 0}}));
  RunOperator(aclnnMeanGetWorkspaceSize, aclnnMean, x, IntArray{0}, false, ACL_COMPLEX128, out);
  EXPECT_EQ(out.ToHost<std::complex<double>>(), (Complexes{{0x1p-1024, 0x1p1022}}));
}

TEST(ReductionRange, CumsumComesBackFromBeyondDouble) {
  const Tensor x = Vector(ACL_DOUBLE, {0x1p1023, 0x1p1023, -0x1p1023, -0x1p1023, 0x1p-1074, -INFINITY, 1});
  RunOperator(aclnnCumsumGetWorkspaceSize, aclnnCumsum, x, 0, ACL_DOUBLE, x);
  EXPECT_THAT(x.ToHost<double>(), ElementsAre(0x1p1023, INFINITY, 0x1p1023, 0, 0x1p-1074, -INFINITY, -INFINITY));
}

TEST(ReductionRange, DotOfProductsBeyondTheirType) {
  const auto dot = [](const Tensor& a, const Tensor& b) {
    const Tensor out(a.dtype(), {1});
    RunOperator(aclnnDotGetWorkspaceSize, aclnnDot, a, b, out);
    return Only(out);
  };
  for (const auto& [dtype, root] : {std::pair{ACL_FLOAT, 0x1p63}, {ACL_BF16, 0x1p63}, {ACL_DOUBLE, 0x1p511}})
    EXPECT_EQ(dot(Vector(dtype, {9 * root, 8 * root}), Vector(dtype, {root, -root})), root * root);
  const Tensor tiny = Repeated(ACL_FLOAT, 65'536, 0x1p-80);
  EXPECT_EQ(dot(tiny, tiny), 0x1p-144);
}

TEST(ReductionRange, RelativeErrorOfDoublesFurtherApartThanTheLargest) {
  const PrecisionReport report = Compare(Vector(ACL_DOUBLE, {0x3p1022}), Vector(ACL_DOUBLE, {-0x3p1022}), 1.5, 0);
  EXPECT_EQ(report.differing, 1);
  EXPECT_EQ(report.largest_relative_error, 2);
}

TEST(ReductionRange, AMillionTermsDoNotDrift) {
  constexpr int64_t kCount = 1'000'000;
  for (const aclDataType dtype : {ACL_FLOAT, ACL_FLOAT16, ACL_BF16}) {
    const Tensor x = Repeated(dtype, kCount, 0.1);
    const double term = Only(x);
    const Tensor out(ACL_FLOAT, {1});
    RunOperator(aclnnReduceSumGetWorkspaceSize, aclnnReduceSum, x, IntArray{0}, false, ACL_FLOAT, out);
    EXPECT_NEAR(Only(out) / kCount, term, 1e-6 * term);
    RunOperator(aclnnMseLossGetWorkspaceSize, aclnnMseLoss, x, Tensor(dtype, {1}), kMean, out);
    EXPECT_NEAR(Only(out), term * term, 1e-6 * term * term);
    const Tensor sums(ACL_FLOAT, {kCount});
    RunOperator(aclnnCumsumGetWorkspaceSize, aclnnCumsum, x, 0, ACL_FLOAT, sums);
    EXPECT_EQ(sums.ToHost<float>().back(), static_cast<float>(kCount * term));
  }
}

TEST(LossRange, MeansOfLossesThatOverflow) {
  for (const int64_t count : {64, 65'536}) {
    const auto first = [&](double value) {
      std::vector<double> values(count);
      values[0] = value;
      return Vector(ACL_FLOAT, values);
    };
    const auto n = static_cast<double>(count);
    const Tensor zeros(ACL_FLOAT, {count});
    const Tensor out(ACL_FLOAT, {1});
    RunOperator(aclnnMseLossGetWorkspaceSize, aclnnMseLoss, first(0x1p66), zeros, kMean, out);
    EXPECT_EQ(Only(out), 0x1p132 / n);
    RunOperator(aclnnBinaryCrossEntropyGetWorkspaceSize, aclnnBinaryCrossEntropy, first(1), zeros, first(0x1p126),
                kMean, out);
    EXPECT_EQ(Only(out), 100 * 0x1p126 / n);
    RunOperator(aclnnBinaryCrossEntropyWithLogitsGetWorkspaceSize, aclnnBinaryCrossEntropyWithLogits, first(0x1p127),
                zeros, first(16), nullptr, kMean, out);
    EXPECT_EQ(Only(out), 0x1p131 / n);
  }
}

TEST(LossRange, SumOfLossesThatVanish) {
  const Tensor out(ACL_FLOAT, {1});
  RunOperator(aclnnMseLossGetWorkspaceSize, aclnnMseLoss, Repeated(ACL_FLOAT, 65'536, 0x1p-80), Tensor(ACL_FLOAT, {1}),
              kSum, out);
  EXPECT_EQ(Only(out), 0x1p-144);
}

TEST(LossRange, SingleLossesAndGradientsWithAFactorThatOverflows) {
  const auto of = [](double value) { return Vector(ACL_FLOAT, {value}); };
  const Tensor out(ACL_FLOAT, {1});
  RunOperator(aclnnBinaryCrossEntropyWithLogitsGetWorkspaceSize, aclnnBinaryCrossEntropyWithLogits, of(-0x1p127), of(1),
              of(0.125), of(4), kNone, out);
  EXPECT_EQ(Only(out), 0x1p126);
  RunOperator(aclnnMseLossBackwardGetWorkspaceSize, aclnnMseLossBackward, of(0.125), of(0x1p127), of(-0x1p127), kNone,
              out);
  EXPECT_EQ(Only(out), 0x1p126);
  RunOperator(aclnnBinaryCrossEntropyBackwardGetWorkspaceSize, aclnnBinaryCrossEntropyBackward, of(0x1p100), of(0.5),
              of(0.5), of(0x1p100), kNone, out);
  EXPECT_EQ(Only(out), 0);
}

TEST(LossRange, NllLossWithATotalWeightBeyondItsDtype) {
  for (const auto& [dtype, weight] : {std::pair{ACL_FLOAT16, 0x1p15}, {ACL_FLOAT, 0x1p127}}) {
    const Tensor scores = Repeated(dtype, 4, -8).View({4, 1}, {1, 1});
    const Tensor targets(ACL_INT64, {4});
    const Tensor weights = Vector(dtype, {weight});
    const Tensor loss(dtype, {1});
    const Tensor total(dtype, {1});
    RunOperator(aclnnNLLLossGetWorkspaceSize, aclnnNLLLoss, scores, targets, weights, kMean, -100, loss, total);
    EXPECT_EQ(Only(loss), 8);
    EXPECT_EQ(Only(total), INFINITY);
    const Tensor gradient(dtype, {4, 1});
    RunOperator(aclnnNLLLossBackwardGetWorkspaceSize, aclnnNLLLossBackward, Vector(dtype, {1}), scores, targets,
                weights, kMean, -100, total, gradient);
    EXPECT_THAT(gradient.ToHost<double>(), Each(-0.25));
  }
}

}  // namespace
}  // namespace foothill::testing
