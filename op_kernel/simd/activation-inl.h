// Sigmoid and the activations built on it, within 4 ULP of f32 over the whole range, their vanishing tails included.
#if defined(FOOTHILL_SIMD_ACTIVATION_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_SIMD_ACTIVATION_INL_H
#undef FOOTHILL_SIMD_ACTIVATION_INL_H
#else
#define FOOTHILL_SIMD_ACTIVATION_INL_H
#endif

#include "op_kernel/simd/math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {

/// Below e^-kVanishing, no factor that is used here lifts a result above zero.
inline constexpr float kVanishing = 120;

/// factor * sigmoid(t). Only e^-|t| is formed, so nothing overflows.
HWY_INLINE Vec<float> TimesSigmoid(Vec<float> factor, Vec<float> t) {
  const Exponential e(AtLeast(-Abs(t), -kVanishing));
  return Select(t < 0.0F, e.Times(factor), factor) / (e.Times(1.0F) + 1.0F);
}

/// 1 + e^-t, for |t| up to PlainExponential::kLimit.
HWY_INLINE Vec<float> InverseSigmoid(Vec<float> t) {
  const PlainExponential e(-t);
  return Fma(e.significand, e.power, 1.0F);
}

HWY_INLINE Vec<float> SigmoidOfAny(Vec<float> x) { return TimesSigmoid(1.0F, x); }

HWY_INLINE Vec<float> Sigmoid(Vec<float> x) {
  return Unless<SigmoidOfAny>(Abs(x) > PlainExponential::kLimit, x, 1.0F / InverseSigmoid(x));
}

/// Where e^-x is about to overflow, 1 + e^x is 1.
HWY_INLINE Doubles Sigmoid(Doubles x) { return Unless<ByLibm<double, std::exp>>(x < -700.0, x, 1.0 / (1.0 + Exp(-x))); }

template <Complex T>
T Sigmoid(T z) {
  if (z.real() >= 0) return T(1) / (T(1) + std::exp(-z));
  const T e = std::exp(z);
  return e / (T(1) + e);
}

HWY_INLINE Vec<float> SiluOfAny(Vec<float> x) { return TimesSigmoid(AtLeast(x, -kVanishing), x); }

HWY_INLINE Vec<float> Silu(Vec<float> x) {
  return Unless<SiluOfAny>(Abs(x) > PlainExponential::kLimit, x, x / InverseSigmoid(x));
}

/// The tanh form of Gelu is x / (1 + e^-t), with t = b x (x^2 + k). An error in t is multiplied by up to 100 in the
/// result, so x^2 + k is carried as the sum of two floats, and t is never rounded. For |x| up to 12.
struct GeluArgument {
  HWY_INLINE explicit GeluArgument(Vec<float> x) {
    constexpr double kK = 1 / 0.044715;
    constexpr double kB = 2 * std::numbers::sqrt2 * std::numbers::inv_sqrtpi / kK;
    constexpr double kStep = std::numbers::ln2 / kB;
    // Cut short, so that their sums and products below are exact.
    constexpr float kKHigh = static_cast<int>(kK * 0x1p16) * 0x1p-16F;
    constexpr float kStepHigh = static_cast<int>(kStep * 0x1p12) * 0x1p-12F;
    const Vec<float> sum = Fma(x, x, kKHigh);
    const Vec<float> sum_low = Fma(x, x, kKHigh - sum) + static_cast<float>(kK - kKHigh);
    shifted = Fma(x * sum, static_cast<float>(-1 / kStep), PlainExponential::kShift);
    const Vec<float> n = shifted - PlainExponential::kShift;
    const Vec<float> low = Fma(x, sum_low, n * static_cast<float>(kStep - kStepHigh));
    rest = (Fma(x, sum, n * kStepHigh) + low) * static_cast<float>(-kB);
  }

  Vec<float> shifted;  // -t is rest + n ln(2), and this is n + PlainExponential::kShift
  Vec<float> rest;
};

/// For |x| so large that the result is x or x e^t.
HWY_INLINE Vec<float> GeluTanhOfLarge(Vec<float> x) {
  const Vec<float> bounded = AtLeast(x, -12.0F);
  const GeluArgument opposite(-bounded);
  const Vec<float> lifted = PlainExponential::PowerOf(opposite.shifted + 100.0F);
  return Select(x > 0.0F, x, bounded * PlainExponential::Series(opposite.rest) * lifted * 0x1p-100F);
}

HWY_INLINE Vec<float> GeluTanh(Vec<float> x) {
  const GeluArgument t(x);
  const Vec<float> divisor = Fma(PlainExponential::Series(t.rest), PlainExponential::PowerOf(t.shifted), 1.0F);
  return Unless<GeluTanhOfLarge>(Abs(x) > 9.9F, x, x / divisor);
}

/// The normal distribution's tail Phi(-a), for a = |x|, as gaussian * inverse * smooth.
struct NormalTail {
  HWY_INLINE explicit NormalTail(Vec<float> x)
      : a(AtMost(Abs(x), 15.0F)),
        gaussian(a * (a * -0.5F), Fma(a, a * -0.5F, -(a * (a * -0.5F)))),
        inverse(1.0F / (a + 3.0F)),
        share(a * inverse),
        share_low(Fma(share, -3.0F, Fma(-share, a, a)) * inverse),
        smooth(Polynomial(Fma(share_low, 2.0F, Fma(share, 2.0F, -1.0F)), 0.7290837F, -0.509332F, 0.23001675F,
                          -0.047260694F, -0.010455568F, 0.0069489107F, 0.0010003281F, -0.00096830813F, -0.00019055244F,
                          6.682399e-05F)) {}

  Vec<float> a;
  Exponential gaussian;  // e^(-a^2 / 2)
  Vec<float> inverse;    // 1 / (a + 3)
  Vec<float> share;      // a / (a + 3) = share + share_low
  Vec<float> share_low;
  Vec<float> smooth;  // a function of (a - 3) / (a + 3)
};

/// x * Phi(x).
HWY_INLINE Vec<float> GeluErf(Vec<float> x) {
  const NormalTail n(x);
  const Vec<float> tail = n.gaussian.Times(Fma(n.share, n.smooth, n.share_low * n.smooth));
  return Select(n.a < 0x1p-25F, x * 0.5F, Select(x < 0.0F, -tail, x - tail));
}

}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
