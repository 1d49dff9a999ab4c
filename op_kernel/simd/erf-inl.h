// The error function, its complement and its inverse on f32, with the guarantees of math-inl.h.
#if defined(FOOTHILL_SIMD_ERF_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_SIMD_ERF_INL_H
#undef FOOTHILL_SIMD_ERF_INL_H
#else
#define FOOTHILL_SIMD_ERF_INL_H
#endif

#include "op_kernel/simd/math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {

/// erfc(a) for a >= 0, as e^(-a^2) (1 + bump) / (1 + 2a), where the bump is a smooth function of a / (a + 2).
HWY_INLINE Floats ErfcOfNonNegative(Floats x) {
  const Floats a = AtMost(x, 10.25F);  // the result is 0 from here on
  const Floats t = a / (a + 2.0F);
  const Floats bump = t * Polynomial(t - 0.5F, 0.5539568F, -1.4789692F, 1.6296859F, -0.63449794F, -0.465513F,
                                     0.41532812F, 0.27385378F, -0.21222538F, -0.20365359F);
  const Floats inverse = 1.0F / Fma(a, 2.0F, 1.0F);
  const Floats rough = Fma(bump, inverse, inverse);
  const Floats residual = Fma(rough, a * -2.0F, 1.0F) - rough + bump;
  const Floats power = a * -a;
  return Exponential(power, Fma(a, -a, -power)).Times(Fma(residual, inverse, rough));
}

HWY_INLINE Floats Erfc(Floats x) {
  const Floats tail = ErfcOfNonNegative(Abs(x));
  return Select(x < 0.0F, 2.0F - tail, tail);
}

HWY_INLINE Floats Erf(Floats x) {
  const Floats a = AtMost(Abs(x), 4.0F);  // the result is 1 from here on
  const Floats excess = Polynomial(a * a, 0.12837917F, -0.37612626F, 0.11283579F, -0.026853347F, 0.005187162F,
                                   -0.0007997853F, 7.806903e-05F);
  const PlainExponential erfc(Polynomial(a - 1.0F, -1.8496056F, -2.638963F, -0.8431662F, -0.04130435F, 0.009560477F,
                                         -0.0015927458F, 0.00012930714F));  // fitted for absolute error
  return CopySign(Select(a < 1.0F, Fma(a, excess, a), Fma(erfc.significand, -erfc.power, 1.0F)), x);
}

/// With w = -ln(1 - x^2), erfinv(x) / x is nearly linear: in w around the centre, and in sqrt(w) in the tails.
HWY_INLINE Floats Erfinv(Floats x) {
  const Floats w = -Log(Fma(x, -x, 1.0F));
  const Floats centre = Polynomial(w - 2.0F, 1.3772153F, 0.24976808F, -0.0019685074F, -0.0016922691F, 0.00021632825F,
                                   7.768159e-06F, -5.010176e-06F, 2.3095048e-07F, 8.2814495e-08F);
  const Floats tails = Polynomial(Sqrt(w) - 3.0F, 2.8329768F, 1.0016749F, 0.009445457F, -0.0076361424F, 0.0056827487F,
                                  -0.0036008172F, 0.0014997285F, -5.7468947e-05F, -0.00032335267F, 0.000121861274F);
  return x * Select(w < 4.0F, centre, tails);  // at +-1 the last, positive coefficient makes this infinite
}

}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
