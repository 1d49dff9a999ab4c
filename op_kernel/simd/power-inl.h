// Powers and logarithms to other bases than e on f32, with the guarantees of math-inl.h.
//
// Logarithms and Pow work in f64 lanes, to about 35 bits. So a result that f32 can hold, such as 10^3 or
// log10(1000), comes out exactly.
#if defined(FOOTHILL_SIMD_POWER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_SIMD_POWER_INL_H
#undef FOOTHILL_SIMD_POWER_INL_H
#else
#define FOOTHILL_SIMD_POWER_INL_H
#endif

#include <limits>
#include <numbers>

#include "op_kernel/simd/math-inl.h"
#include "op_kernel/simd/rounding-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {

/// `function` of the arguments widened to f64, rounded once.
template <class Function, class... Arguments>
HWY_INLINE Floats ThroughDoubles(const Function& function, Arguments... arguments) {
#if HWY_TARGET == HWY_SCALAR  // where Highway saturates instead of overflowing
  return static_cast<float>(hn::GetLane(function(Doubles(hn::GetLane(arguments.raw))...).raw));
#else
  const hn::Rebind<float, Tag<double>> narrow;
  const auto widen = [](auto lanes) HWY_ATTR { return Doubles(hn::PromoteTo(Tag<double>(), lanes)); };
  return hn::Combine(Tag<float>(), hn::DemoteTo(narrow, function(widen(hn::UpperHalf(narrow, arguments.raw))...).raw),
                     hn::DemoteTo(narrow, function(widen(hn::LowerHalf(narrow, arguments.raw))...).raw));
#endif
}

/// For an x that came from f32, and is positive and finite. ln m is 2 atanh((m - 1) / (m + 1)).
HWY_INLINE Doubles WideLog2(Doubles x) {
  const SplitDouble split(x);
  const Doubles s = (split.significand - 1.0) / (split.significand + 1.0);
  return MulAdd(s * (2 * std::numbers::log2e), OddReciprocalSeries<1, 13>(s * s), split.exponent);
}

/// For a result that goes to f32, and so need not be right beyond that range. NaN gives any number.
HWY_INLINE Doubles WideExp2(Doubles x) {
  const Doubles bounded = FastMax(FastMin(x, 160.0), -160.0);
  const Doubles shifted = bounded + kWideShift;
  return ExpSeries<9>((bounded - (shifted - kWideShift)) * std::numbers::ln2) * WidePowerOf(shifted);
}

HWY_INLINE Mask<float> IsPositiveFinite(Floats x) { return (x > 0.0F) & (x < kInfinity); }

/// log2(x) * factor.
HWY_INLINE Floats ScaledLog2(Floats x, double factor) {
  const Floats plain = ThroughDoubles([factor](Doubles wide) HWY_ATTR { return WideLog2(wide) * factor; }, x);
  return Unless<LogOfRare>(!IsPositiveFinite(x), x, plain);
}

HWY_INLINE Floats Log2(Floats x) { return ScaledLog2(x, 1); }
HWY_INLINE Floats Log10(Floats x) { return ScaledLog2(x, std::numbers::ln2 / std::numbers::ln10); }

HWY_INLINE Floats Exp2(Floats x) {
  constexpr float kLn2 = std::numbers::ln2_v<float>;
  constexpr auto kRest = static_cast<float>(std::numbers::ln2 - kLn2);
  const Floats bounded = AtLeast(AtMost(x, 130.0F), -160.0F);
  const Floats power = bounded * kLn2;
  return Exponential(power, Fma(bounded, kRest, Fma(bounded, kLn2, -power))).Times(1.0F);
}

/// Infinity counts as whole, and NaN does not.
HWY_INLINE Mask<float> IsWhole(Floats x) { return RoundToNearest(x) == x; }

/// With all the special cases of C's pow.
HWY_INLINE Floats Pow(Floats base, Floats exponent) {
  const Floats a = Abs(base);
  const Floats plain =
      ThroughDoubles([](Doubles x, Doubles y) HWY_ATTR { return WideExp2(y * WideLog2(x)); }, a, exponent);
  if (HWY_LIKELY((IsPositiveFinite(base) & IsFinite(exponent)).All())) return plain;
  // Of 0 and infinity, and with an infinite exponent, only the sign of the logarithm counts.
  const Floats direction = (a - 1.0F) * exponent;
  const Floats extreme = Select(direction > 0.0F, kInfinity, Select(direction < 0.0F, 0.0F, direction));
  const Floats magnitude = Select(IsPositiveFinite(a) & IsFinite(exponent), plain, extreme);
  const Mask<float> whole = IsWhole(exponent);
  const Mask<float> odd = whole & !IsWhole(exponent * 0.5F);
  const Mask<float> one = (exponent == 0.0F) | (base == 1.0F) | ((base == -1.0F) & whole);
  const Floats result = Select(one, 1.0F, magnitude) | Select(odd, base & -0.0F, 0.0F);
  return Select((base < 0.0F) & IsFinite(base) & !whole, std::numeric_limits<float>::quiet_NaN(), result);
}

/// -|a - b|, and 0 for infinities of one sign.
HWY_INLINE Floats NegativeDistance(Floats a, Floats b) { return Select(a == b, 0.0F, -Abs(a - b)); }

/// ln(e^a + e^b). The two terms of this and the next can cancel, so the ULP are those of the result or of 1.
HWY_INLINE Floats LogAddExp(Floats a, Floats b) { return FastMax(a, b) + Log1p(Exp(NegativeDistance(a, b))); }

HWY_INLINE Floats LogAddExp2(Floats a, Floats b) {
  return Fma(Log1p(Exp2(NegativeDistance(a, b))), std::numbers::log2e_v<float>, FastMax(a, b));
}

}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
