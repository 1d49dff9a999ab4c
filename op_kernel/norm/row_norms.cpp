#include "op_kernel/norm/row_norms.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "op_kernel/norm/row_norms.cpp"
#include <hwy/foreach_target.h>

#include "op_kernel/elementwise/functor-inl.h"
#include "op_kernel/rows/row-inl.h"
#include "op_kernel/simd/math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {
namespace {

using V = Vec<float>;
using Total = Wide<float>;

template <class F>
struct NormFunction : RowFunction<F, Float16, BFloat16, float> {
  static constexpr int64_t kPasses = 2;
  static constexpr int64_t kShortRow = 64;
};

/// 1 for a mean square whose terms stayed within the range of f32, and else a factor that brings their roots into it.
HWY_INLINE V ScaleFor(Total mean_square) {
  const V square = mean_square.Narrow();
  return Select(square <= 0x1p-100F, 0x1p85F, Select(square < kInfinity, 1.0F, 0x1p-80F));
}

template <int... kInputs, class T, class Function>
HWY_INLINE Total MeanSquare(Row<T> row, const Function& function) {
  const auto mean_square_of = [&](const auto& term) {
    return row.template Sum<kInputs...>([=](auto... x) { return term(x...) * term(x...); }) * (1 / row.length());
  };
  const Total mean = mean_square_of(function);
  const V scale = ScaleFor(mean);
  if (!(scale != 1.0F).Any()) return mean;
  return mean_square_of([=](auto... x) { return function(x...) * scale; }) / (Total(scale) * Total(scale));
}

template <class T>
HWY_INLINE V InverseRoot(Row<T> row, Total square) {
  return (1.0 / (square + row.parameter()).Root()).Narrow();
}

struct RmsNorm : NormFunction<RmsNorm> {
  enum Operand { kX, kGamma, kY, kRstd };

  template <class T>
  static void Apply(Row<T> row) {
    const V rstd = InverseRoot(row, MeanSquare<kX>(row, [](V x) { return x; }));
    row.template Write<kY, kX, kGamma>([=](V x, V gamma) { return x * rstd * gamma; });
    row.Set(kRstd, rstd);
  }
};

struct AddRmsNorm : NormFunction<AddRmsNorm> {
  enum Operand { kX1, kX2, kGamma, kY, kSum, kRstd };

  template <class T>
  static void Apply(Row<T> row) {
    const V rstd = InverseRoot(row, MeanSquare<kX1, kX2>(row, [](V x1, V x2) { return x1 + x2; }));
    row.template Write<kY, kX1, kX2, kGamma>(
        [=](V x1, V x2, V gamma) { return Pair{(x1 + x2) * rstd * gamma, x1 + x2}; });
    row.Set(kRstd, rstd);
  }
};

/// The mean deviation of the first operand from `centre`, and its mean square, if each deviation is finite.
template <class T>
[[gnu::noinline]] Pair<Total> DeviationsFrom(Row<T> row, V centre) {
  V scale = 1.0F;
  for (bool again = false;; again = true) {
    const auto sums = row.template Sum<0>([=](V x) {
      const V deviation = (x - centre) * scale;
      return Pair{deviation, deviation * deviation};
    });
    const Total divisor = Total(scale) * row.length();
    const Pair means{sums.first / divisor, sums.second / (divisor * Total(scale))};
    scale = ScaleFor(means.second);
    if (again || !(scale != 1.0F).Any()) return means;
  }
}

/// Of the first operand. The mean is split into two floats, as one would be too coarse beside small deviations.
struct Moments {
  /// One pass, unless the mean is so far from zero that more than half a bit of the variance would cancel.
  template <class T>
  HWY_INLINE explicit Moments(Row<T> row) {
    const auto sums = row.template Sum<0>([](V x) { return Pair{x, x * x}; });
    Pair means{sums.first * (1 / row.length()), sums.second * (1 / row.length())};
    if ((ScaleFor(means.second) != 1.0F).Any()) means = DeviationsFrom(row, 0.0F);
    const Mask<float> far = (means.first * means.first / means.second).Narrow() > 0.25F;
    V origin = 0.0F;
    if (far.Any()) {
      origin = Select(far, means.first.Narrow(), 0.0F);
      means = DeviationsFrom(row, origin);
    }
    const auto [shift, spread] = means;
    mean = Total(origin) + shift;
    variance = (spread - shift * shift).NotNegative();
    high = mean.Narrow();
    low = (Total(origin) - Total(high) + shift).Narrow();
  }

  Total mean;
  Total variance;
  V high;
  V low;
};

struct LayerNorm : NormFunction<LayerNorm> {
  enum Operand { kX, kGamma, kBeta, kY, kMean, kRstd };

  template <class T>
  static void Apply(Row<T> row) {
    const Moments moments(row);
    const V rstd = InverseRoot(row, moments.variance);
    row.template Write<kY, kX, kGamma, kBeta>(
        [high = moments.high, rest = -moments.low * rstd, rstd](V x, V gamma, V beta) {
          return MulAdd(MulAdd(x - high, rstd, rest), gamma, beta);
        });
    row.Set(kMean, moments.high);
    row.Set(kRstd, rstd);
  }
};

struct BatchNorm : NormFunction<BatchNorm> {
  enum Operand { kX, kGamma, kBeta, kY, kMean, kVariance };

  template <class T>
  static void Apply(Row<T> row) {
    const Moments moments(row);
    const V scale = InverseRoot(row, moments.variance) * row.Get(kGamma);
    row.template Write<kY, kX>([high = moments.high, low = moments.low, scale, beta = row.Get(kBeta)](V x) {
      return MulAdd(x - high - low, scale, beta);
    });
    row.Set(kMean, moments.mean);
    row.Set(kVariance, moments.variance);
  }
};

struct Standardise : NormFunction<Standardise> {
  enum Operand { kX, kMean, kScale, kBeta, kY };

  static constexpr int64_t kPasses = 1;
  static constexpr int64_t kShortRow = 7;

  template <class T>
  static void Apply(Row<T> row) {
    const V mean = row.Get(kMean);
    const V scale = row.Get(kScale);
    const V beta = row.Get(kBeta);
    row.template Write<kY, kX>([=](V x) { return MulAdd(x - mean, scale, beta); });
  }
};

struct StandardiseEach : Functor<StandardiseEach, 4, FloatOnly> {
  static V Apply(V x, V mean, V scale, V beta) { return MulAdd(x - mean, scale, beta); }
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
FOOTHILL_ELEMENTWISE_OP(StandardiseEach);

}  // namespace foothill::kernel
#endif
