// The tangent, sinc and the inverse trigonometric functions on f32, with the guarantees of math-inl.h.
#if defined(FOOTHILL_SIMD_TRIGONOMETRY_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_SIMD_TRIGONOMETRY_INL_H
#undef FOOTHILL_SIMD_TRIGONOMETRY_INL_H
#else
#define FOOTHILL_SIMD_TRIGONOMETRY_INL_H
#endif

#include <cmath>
#include <numbers>

#include "op_kernel/simd/math-inl.h"
#include "op_kernel/simd/rounding-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {

HWY_INLINE Floats Tan(Floats x) {
  const Floats result = Select(x == 0.0F, x, SinAfterTurns(x, 0) / SinAfterTurns(x, 1));
  return Unless<ByLibm<float, std::tan>>(Abs(x) > kLargestReducedAngle, x, result);
}

/// sin(pi x) / (pi x). The whole part of x is taken off before pi enters, so the zeros are exact.
HWY_INLINE Floats Sinc(Floats x) {
  const Floats a = Abs(x);
  const Floats shifted = a + kAlwaysWhole<float>;  // whose last bit is the parity of the nearest whole number
  const Floats r = a - RoundToNearest(a);
  const Floats magnitude = r / a * Polynomial(r * r, 1.0F, -1.6449333F, 0.8117159F, -0.19044387F, 0.024717597F);
  const Floats sign = (shifted.Bits<uint32_t>() << 31).Bits<float>();
  return Select(a == 0.0F, 1.0F, Select(r == 0.0F, 0.0F, magnitude ^ sign));
}

/// quarter_turns * pi / 2 - angle, for one or two turns.
HWY_INLINE Floats TurnsMinus(float quarter_turns, Floats angle) {
  return quarter_turns * 0x1.921fb6p0F - (angle + quarter_turns * 0x1.777a5cp-25F);
}

/// asin(a) for a up to 1/2. Above that it is acos(a) / 2, which is the arcsine of sqrt((1 - a) / 2).
HWY_INLINE Floats ReducedAsin(Floats a) {
  const Mask<float> steep = a > 0.5F;
  const Floats square = Select(steep, Fma(a, -0.5F, 0.5F), a * a);
  const Floats s = Select(steep, Sqrt(square), a);
  return Fma(s * square, Polynomial(square, 0.16666752F, 0.074953094F, 0.04546915F, 0.024184778F, 0.042158306F), s);
}

HWY_INLINE Floats Asin(Floats x) {
  const Floats angle = ReducedAsin(Abs(x));
  return CopySign(Select(Abs(x) > 0.5F, TurnsMinus(1, angle * 2.0F), angle), x);
}

HWY_INLINE Floats Acos(Floats x) {
  const Floats angle = ReducedAsin(Abs(x));
  const Floats near_ends = Select(x < 0.0F, TurnsMinus(2, angle * 2.0F), angle * 2.0F);
  return Select(Abs(x) > 0.5F, near_ends, TurnsMinus(1, CopySign(angle, x)));
}

HWY_INLINE Floats Atan2(Floats y, Floats x) {
  const Floats rise = Abs(y);
  const Floats run = Abs(x);
  const Mask<float> steep = rise > run;
  const Floats diagonal = Select(run == 0.0F, 0.0F, 1.0F);  // 0 / 0 and inf / inf have angles too
  const Floats slope = Select(rise == run, diagonal, Select(steep, run, rise) / Select(steep, rise, run));
  const Floats square = slope * slope;
  const Floats tail = Polynomial(square, -0.33333153F, 0.19993769F, -0.14211024F, 0.10665892F, -0.07551989F,
                                 0.04320933F, -0.01636643F, 0.0029203282F);
  const Floats in_octant = Fma(slope * square, tail, slope);
  const Floats in_quadrant = Select(steep, TurnsMinus(1, in_octant), in_octant);
  return CopySign(Select((x.Bits<int32_t>() < 0).As<float>(), TurnsMinus(2, in_quadrant), in_quadrant), y);
}

HWY_INLINE Floats Atan(Floats x) { return Atan2(x, 1.0F); }

}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
