#include "op_kernel/softmax/softmax.h"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "op_kernel/softmax/softmax.cpp"
#include <hwy/foreach_target.h>

#include "op_kernel/rows/row-inl.h"
#include "op_kernel/simd/math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {
namespace {

constexpr int kX = 0;

template <class F, class... Types>
struct SoftmaxFunction : RowFunction<F, Float16, BFloat16, float, Types...> {
  static constexpr int64_t kWork = 4;
};

/// e^(x - largest), which cannot overflow.
template <class Real>
struct ShiftedExp {
  HWY_INLINE Vec<Real> operator()(Vec<Real> x) const {
    if constexpr (std::is_same_v<Real, float>) {
      // Scaled down last, so that a subnormal result is rounded and not lost.
      const Floats shifted = x - largest;
      const Exponential e(shifted);
      const Floats scale = Exponential::PowerOfTwo(e.exponent + 32);
      return Select(shifted < -104.0F, 0.0F, Fma(e.fraction, scale, scale)) * 0x1p-32F;
    } else {
      return Exp(x - largest);
    }
  }

  Real largest;
};

struct Softmax : SoftmaxFunction<Softmax, double> {
  static constexpr int kY = 1;
  static constexpr bool kKeeps = true;

  template <class T, class Real = typename Row<T>::Real>
  static void Apply(Row<T> row) {
    const ShiftedExp<Real> exp{row.template Largest<kX>()};
    const auto scale = static_cast<Real>(1 / row.template SumAndKeep<kX>(exp));
    if (row.CanKeep()) return row.template Write<kY, kKept>([=](Pack<T> term) { return term * scale; });
    row.template Write<kY, kX>([=](Pack<T> x) { return exp(x) * scale; });
  }
};

struct LogSoftmax : SoftmaxFunction<LogSoftmax, double> {
  static constexpr int kY = 1;

  template <class T, class Real = typename Row<T>::Real>
  static void Apply(Row<T> row) {
    const Real largest = row.template Largest<kX>();
    const auto log_sum = static_cast<Real>(std::log(row.template Sum<kX>(ShiftedExp<Real>{largest})));
    row.template Write<kY, kX>([=](Pack<T> x) { return x - largest - log_sum; });
  }
};

struct SoftmaxCrossEntropy : SoftmaxFunction<SoftmaxCrossEntropy> {
  static constexpr int kLabel = 1;
  static constexpr int kGradient = 2;
  static constexpr int kLoss = 3;

  template <class T>
  static void Apply(Row<T> row) {
    using V = Vec<float>;
    const ShiftedExp<float> exp{row.template Largest<kX>()};
    const double sum = row.template Sum<kX>(exp);
    const auto log_sum = static_cast<float>(std::log(sum));
    const auto scale = static_cast<float>(1 / sum);
    // A class that is masked out by -inf, and has no weight, adds nothing.
    const double loss = row.template Sum<kX, kLabel>([=](V x, V label) {
      return Select((label == 0.0F) & (x == -kInfinity), 0.0F, label * (log_sum - (x - exp.largest)));
    });
    row.template Write<kGradient, kX, kLabel>([=](V x, V label) { return exp(x) * scale - label; });
    row.Set(kLoss, static_cast<float>(loss));
  }
};

}  // namespace
}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::kernel {

FOOTHILL_ROW_OP(Softmax);
FOOTHILL_ROW_OP(LogSoftmax);
FOOTHILL_ROW_OP(SoftmaxCrossEntropy);

}  // namespace foothill::kernel
#endif
