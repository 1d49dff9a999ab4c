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

/// factor * sigmoid(t + low), for a tiny `low`. Only e^-|t| is formed, so nothing overflows.
HWY_INLINE Vec<float> TimesSigmoid(Vec<float> factor, Vec<float> t, Vec<float> low = 0.0F) {
  const Mask<float> negative = t < 0.0F;
  const Exponential e(AtLeast(-Abs(t), -kVanishing), Select(negative, low, -low));
  return Select(negative, e.Times(factor), factor) / (e.Times(1.0F) + 1.0F);
}

HWY_INLINE Vec<float> Sigmoid(Vec<float> x) { return TimesSigmoid(1.0F, x); }

/// For f64 and complex numbers.
template <class V>
HWY_INLINE V Sigmoid(V x) {
  return V(1) / (V(1) + Exp(-x));
}

HWY_INLINE Vec<float> Silu(Vec<float> x) { return TimesSigmoid(AtLeast(x, -kVanishing), x); }

/// x * sigmoid(x * (a + b x^2)), which is the tanh form. An error in the argument is multiplied by up to 100 in the
/// result, so the argument is carried as the sum of two floats.
HWY_INLINE Vec<float> GeluTanh(Vec<float> x) {
  constexpr float kA = 0x1.98844p0F;  // 2 sqrt(2 / pi), cut short so that kA - slope is exact
  constexpr float kALow = 0x1.33d436p-20F;
  constexpr float kB = 0x1.2444f2p-4F;  // 0.044715 a
  constexpr float kBLow = 0x1.49b16ap-29F;
  constexpr float kLimit = 12;
  const Vec<float> bounded = AtLeast(x, -kLimit);
  const Vec<float> y = AtMost(bounded, kLimit);
  const Vec<float> square = y * y;
  const Vec<float> slope = Fma(square, kB, kA);
  const Vec<float> slope_low = Fma(square, kB, kA - slope) + Fma(Fma(y, y, -square), kB, Fma(square, kBLow, kALow));
  const Vec<float> t = y * slope;
  return TimesSigmoid(bounded, t, Fma(y, slope_low, Fma(y, slope, -t)));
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
