#include "op_kernel/norm/row_norms.h"

#include <algorithm>
#include <array>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "op_kernel/norm/row_norms.cpp"
#include <hwy/foreach_target.h>

#include "op_kernel/rows/row-inl.h"
#include "op_kernel/simd/math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {
namespace {

using V = Vec<float>;

template <class F>
using NormFunction = RowFunction<F, Float16, BFloat16, float>;

/// The mean of `function`. If the sum leaves the range of f32 it is taken again, scaled.
template <int kInput, class T, class Function>
double MeanOf(Row<T> row, const Function& function) {
  constexpr float kScale = 0x1p-16F;
  double sum = row.template Sum<kInput>(function);
  if (!std::isfinite(sum)) sum = row.template Sum<kInput>([=](V x) { return function(x) * kScale; }) / kScale;
  return sum / row.length();
}

/// The mean of the squares of `function`. If they leave the range of f32 they are taken again, scaled.
template <int... kInputs, class T, class Function>
double MeanSquare(Row<T> row, const Function& function) {
  const auto scaled_by = [&](float scale) {
    const auto square = [=](auto... x) {
      const V value = function(x...) * scale;
      return value * value;
    };
    return row.template Sum<kInputs...>(square) / (double{scale} * scale * row.length());
  };
  const double mean = scaled_by(1);
  if (mean > 0x1p-100 && std::isfinite(mean)) return mean;
  return scaled_by(mean > 1 ? 0x1p-80F : 0x1p85F);
}

template <class T>
float InverseRoot(Row<T> row, double square) {
  return static_cast<float>(1 / std::sqrt(square + row.parameter()));
}

struct RmsNorm : NormFunction<RmsNorm> {
  enum Operand { kX, kGamma, kY, kRstd };

  template <class T>
  static void Apply(Row<T> row) {
    const float rstd = InverseRoot(row, MeanSquare<kX>(row, [](V x) { return x; }));
    row.template Write<kY, kX, kGamma>([=](V x, V gamma) { return x * rstd * gamma; });
    row.Set(kRstd, rstd);
  }
};

struct AddRmsNorm : NormFunction<AddRmsNorm> {
  enum Operand { kX1, kX2, kGamma, kY, kSum, kRstd };

  template <class T>
  static void Apply(Row<T> row) {
    const float rstd = InverseRoot(row, MeanSquare<kX1, kX2>(row, [](V x1, V x2) { return x1 + x2; }));
    row.template Write<kY, kX1, kX2, kGamma>(
        [=](V x1, V x2, V gamma) { return std::array{(x1 + x2) * rstd * gamma, x1 + x2}; });
    row.Set(kRstd, rstd);
  }
};

struct Moments {
  float centre;
  float rest;  // the mean less the centre
  double variance;
};

/// Of the first operand.
template <class T>
Moments MomentsOf(Row<T> row) {
  const auto centre = static_cast<float>(MeanOf<0>(row, [](V x) { return x; }));
  const auto deviation = [=](V x) { return x - centre; };
  const double spread = MeanSquare<0>(row, deviation);
  // Far from zero, the centre's rounding error is large beside the deviations, so it is measured too.
  const bool far = double{centre} * centre > spread;
  const double error = far ? MeanOf<0>(row, deviation) : 0;
  return {centre, static_cast<float>(error), std::max(spread - error * error, 0.0)};
}

struct LayerNorm : NormFunction<LayerNorm> {
  enum Operand { kX, kGamma, kBeta, kY, kMean, kRstd };

  template <class T>
  static void Apply(Row<T> row) {
    const Moments moments = MomentsOf(row);
    const float rstd = InverseRoot(row, moments.variance);
    row.template Write<kY, kX, kGamma, kBeta>(
        [=](V x, V gamma, V beta) { return MulAdd((x - moments.centre - moments.rest) * rstd, gamma, beta); });
    row.Set(kMean, moments.centre + moments.rest);
    row.Set(kRstd, rstd);
  }
};

struct BatchNorm : NormFunction<BatchNorm> {
  enum Operand { kX, kGamma, kBeta, kY, kMean, kVariance };

  template <class T>
  static void Apply(Row<T> row) {
    const Moments moments = MomentsOf(row);
    const float scale = InverseRoot(row, moments.variance) * row.Get(kGamma);
    const float beta = row.Get(kBeta);
    row.template Write<kY, kX>([=](V x) { return MulAdd(x - moments.centre - moments.rest, scale, beta); });
    row.Set(kMean, double{moments.centre} + moments.rest);
    row.Set(kVariance, moments.variance);
  }
};

struct Standardise : NormFunction<Standardise> {
  enum Operand { kX, kMean, kRstd, kGamma, kBeta, kY };

  template <class T>
  static void Apply(Row<T> row) {
    const float mean = row.Get(kMean);
    const float scale = row.Get(kRstd) * row.Get(kGamma);
    const float beta = row.Get(kBeta);
    row.template Write<kY, kX>([=](V x) { return MulAdd(x - mean, scale, beta); });
  }
};

}  // namespace
}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::kernel {

FOOTHILL_ROW_OP(RmsNorm);
FOOTHILL_ROW_OP(AddRmsNorm);
FOOTHILL_ROW_OP(LayerNorm);
FOOTHILL_ROW_OP(BatchNorm);
FOOTHILL_ROW_OP(Standardise);

}  // namespace foothill::kernel
#endif
