// Hyperbolic functions and their inverses on f32, with the guarantees of math-inl.h.
#if defined(FOOTHILL_SIMD_HYPERBOLIC_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_SIMD_HYPERBOLIC_INL_H
#undef FOOTHILL_SIMD_HYPERBOLIC_INL_H
#else
#define FOOTHILL_SIMD_HYPERBOLIC_INL_H
#endif

#include <limits>
#include <numbers>

#include "op_kernel/simd/math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {

/// e^|x| / 2, which is still finite where e^|x| has just overflowed.
HWY_INLINE Floats HalfExpOfAbs(Floats x) { return Exponential(AtMost(Abs(x), 90.0F)).Times(0.5F); }

HWY_INLINE Floats Cosh(Floats x) {
  const Floats half = HalfExpOfAbs(x);
  return half + 0.25F / half;
}

HWY_INLINE Floats Sinh(Floats x) {
  const Floats a = Abs(x);
  const Floats half = HalfExpOfAbs(x);
  const Floats square = a * a;
  const Floats series = Fma(a * square, Polynomial(square, 1.0F / 6, 1.0F / 120, 1.0F / 5040, 1.0F / 362880), a);
  return CopySign(Select(a < 1.0F, series, half - 0.25F / half), x);
}

/// ln(1 + excess), where 1 + excess is a + sqrt(a^2 +- 1). For a large `a` that sum is 2a, and may have overflowed.
HWY_INLINE Floats HyperbolicArea(Floats a, Floats excess) {
  const Mask<float> large = a > 0x1p28F;
  return Log1p(Select(large, a, excess)) + Select(large, std::numbers::ln2_v<float>, 0.0F);
}

HWY_INLINE Floats Asinh(Floats x) {
  const Floats a = Abs(x);
  return CopySign(HyperbolicArea(a, Fma(a, a / (Sqrt(Fma(a, a, 1.0F)) + 1.0F), a)), x);
}

HWY_INLINE Floats Acosh(Floats x) {
  const Floats t = x - 1.0F;
  return Select(x < 1.0F, std::numeric_limits<float>::quiet_NaN(), HyperbolicArea(x, t + Sqrt(Fma(t, t, t + t))));
}

HWY_INLINE Floats Atanh(Floats x) {
  const Floats a = Abs(x);
  return CopySign(Log1p((a + a) / (1.0F - a)) * 0.5F, x);
}

}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
