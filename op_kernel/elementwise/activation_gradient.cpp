#include "op_kernel/elementwise/activation_gradient.h"

#include <complex>
#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "op_kernel/elementwise/activation_gradient.cpp"
#include <hwy/foreach_target.h>

#include "op_kernel/elementwise/functor-inl.h"
#include "op_kernel/simd/activation-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {
namespace {

constexpr float kNormalPeak = std::numbers::inv_sqrtpi_v<float> / std::numbers::sqrt2_v<float>;

/// The derivative of x * sigmoid(t), given x * t'. Only e^-|t| is formed, so nothing overflows.
HWY_INLINE Floats SlopeOfTimesSigmoid(Floats t, Floats x_dt) {
  const Floats e = ExpOfNonPositive(-Abs(t));
  const Floats larger = 1.0F / (e + 1.0F);
  const Floats smaller = e * larger;
  return MulAdd(x_dt, larger * smaller, Select(t < 0.0F, smaller, larger));
}

HWY_INLINE Floats Within(Floats x, float limit) { return AtMost(AtLeast(x, -limit), limit); }

struct SigmoidGradient : Functor<SigmoidGradient, 2, InexactTypes> {
  template <class V>
  static V Apply(V g, V y) {
    if constexpr (Complex<V>) y = std::conj(y);
    return g * (y * (V(1) - y));
  }
};

struct TanhGradient : Functor<TanhGradient, 2, RealFloatTypes> {
  /// Factored, since 1 - y^2 would cancel where the tanh saturates.
  template <class V>
  static V Apply(V g, V y) {
    return g * ((1 - y) * (1 + y));
  }
};

struct SiluGradient : Functor<SiluGradient, 2, FloatOnly> {
  static Floats Apply(Floats g, Floats x) {
    const Floats bounded = Within(x, kVanishing);
    return g * SlopeOfTimesSigmoid(bounded, bounded);
  }
};

/// Phi(x) + x phi(x), whose values at x and -x add up to 1.
struct GeluErfGradient : Functor<GeluErfGradient, 2, FloatOnly> {
  static Floats Apply(Floats g, Floats x) {
    const NormalTail n(x);
    const Floats below_zero = n.gaussian.Times(MulAdd(n.a, -kNormalPeak, n.smooth * n.inverse));
    return g * Select(x < 0.0F, below_zero, 1.0F - below_zero);
  }
};

struct GeluTanhGradient : Functor<GeluTanhGradient, 2, FloatOnly> {
  static Floats Apply(Floats g, Floats x) {
    const Floats bounded = Within(x, 12);
    const Floats linear = bounded * (4 * kNormalPeak);
    const Floats cubic = linear * bounded * bounded * 0.044715F;
    return g * SlopeOfTimesSigmoid(linear + cubic, MulAdd(cubic, 3.0F, linear));
  }
};

struct SoftplusGradient : Functor<SoftplusGradient, 4, RealFloatTypes> {
  template <class V>
  static V Apply(V g, V x, V beta, V threshold) {
    const V z = x * beta;
    return Select(z > threshold, g, g * Sigmoid(z));
  }
};

struct EluGradient : Functor<EluGradient, 5, FloatOnly> {
  static Floats Apply(Floats g, Floats x, Floats alpha, Floats scale, Floats input_scale) {
    return g * scale * Select(x <= 0.0F, alpha * input_scale * Exp(x * input_scale), 1.0F);
  }
};

struct EluGradientFromResult : Functor<EluGradientFromResult, 5, FloatOnly> {
  static Floats Apply(Floats g, Floats y, Floats alpha, Floats scale, Floats input_scale) {
    return g * Select(y <= 0.0F, input_scale * MulAdd(alpha, scale, y), scale);
  }
};

struct LeakyReluGradient : Functor<LeakyReluGradient, 3, RealFloatTypes> {
  template <class V>
  static V Apply(V g, V x, V slope) {
    return Select(x > 0, g, g * slope);
  }
};

struct SlopeGradient : Functor<SlopeGradient, 2, FloatOnly> {
  static Floats Apply(Floats g, Floats x) { return Select(x > 0.0F, 0.0F, g * x); }
};

struct ThresholdGradient : Functor<ThresholdGradient, 3, RealTypes> {
  template <class V>
  static V Apply(V g, V x, V threshold) {
    return Select(x <= threshold, 0, g);
  }
};

struct HardtanhGradient : Functor<HardtanhGradient, 4, FloatOnly> {
  static Floats Apply(Floats g, Floats x, Floats least, Floats most) {
    return Select((x <= least) | (x >= most), 0.0F, g);
  }
};

struct ShrinkGradient : Functor<ShrinkGradient, 3, FloatOnly> {
  static Floats Apply(Floats g, Floats x, Floats lambda) { return Select(Abs(x) <= lambda, 0.0F, g); }
};

}  // namespace
}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::kernel {

FOOTHILL_ELEMENTWISE_OP(SigmoidGradient);
FOOTHILL_ELEMENTWISE_OP(TanhGradient);
FOOTHILL_ELEMENTWISE_OP(SiluGradient);
FOOTHILL_ELEMENTWISE_OP(GeluErfGradient);
FOOTHILL_ELEMENTWISE_OP(GeluTanhGradient);
FOOTHILL_ELEMENTWISE_OP(SoftplusGradient);
FOOTHILL_ELEMENTWISE_OP(EluGradient);
FOOTHILL_ELEMENTWISE_OP(EluGradientFromResult);
FOOTHILL_ELEMENTWISE_OP(LeakyReluGradient);
FOOTHILL_ELEMENTWISE_OP(SlopeGradient);
FOOTHILL_ELEMENTWISE_OP(ThresholdGradient);
FOOTHILL_ELEMENTWISE_OP(HardtanhGradient);
FOOTHILL_ELEMENTWISE_OP(ShrinkGradient);

}  // namespace foothill::kernel
#endif
