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

#include <algorithm>
#include <array>
#include <limits>
#include <numbers>

#include "op_kernel/simd/math-inl.h"
#include "op_kernel/simd/rounding-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {

using Doubles = Vec<double>;

/// `function` of the arguments widened to f64, rounded once.
template <class Function, class... Arguments>
HWY_INLINE Floats ThroughDoubles(const Function& function, Arguments... arguments) {
  using Lanes = std::array<double, kLanes<float>>;
  const auto widen = [](const std::array<float, kLanes<float>>& narrow) HWY_ATTR {
    Lanes wide;
    std::copy(narrow.begin(), narrow.end(), wide.begin());
    return wide;
  };
  Lanes wide;
  for (int64_t i = 0; i < kLanes<float>; i += kLanes<double>)
    Store(function(Load(widen(arguments.ToArray()).data() + i)...), wide.data() + i);
  std::array<float, kLanes<float>> narrow;
  std::copy(wide.begin(), wide.end(), narrow.begin());
  return Load(narrow.data());
}

/// 1 / First + x / (First + 2) + x^2 / (First + 4) + ..., up to the divisor `Last`.
template <int First, int Last>
HWY_INLINE Doubles OddReciprocalSeries(Doubles x) {
  if constexpr (First == Last) {
    return 1.0 / Last;
  } else {
    return MulAdd(OddReciprocalSeries<First + 2, Last>(x), x, 1.0 / First);
  }
}

/// The series of e^x from its term `First` to its term `Last`, divided by x^First.
template <int First, int Last>
HWY_INLINE Doubles ExpSeries(Doubles x, double coefficient = 1) {
  if constexpr (First == Last) {
    return coefficient;
  } else {
    return MulAdd(ExpSeries<First + 1, Last>(x, coefficient / (First + 1)), x, coefficient);
  }
}

/// For an x that came from f32, and so is not subnormal. ln m is 2 atanh((m - 1) / (m + 1)).
HWY_INLINE Doubles WideLog2(Doubles x) {
  constexpr uint64_t kRootHalf = 0x3FE6A09E667F3BCD;  // the significand is brought between this and its double
  constexpr uint64_t kOne = 0x3FF0000000000000;
  constexpr uint64_t kSignificand = (uint64_t{1} << 52) - 1;
  constexpr double kInf = std::numeric_limits<double>::infinity();
  const Vec<uint64_t> bits = x.Bits<uint64_t>() + (kOne - kRootHalf);
  const Doubles exponent = ((bits >> 52).Bits<double>() | 0x1p52) - (0x1p52 + 1023);
  const Doubles m = ((bits & kSignificand) + kRootHalf).Bits<double>();
  const Doubles s = (m - 1.0) / (m + 1.0);
  const Doubles result = MulAdd(s * (2 * std::numbers::log2e), OddReciprocalSeries<1, 13>(s * s), exponent);
  const Doubles special = Select(x == 0.0, -kInf, Select(x < 0.0, std::numeric_limits<double>::quiet_NaN(), x));
  return Select((x > 0.0) & (x < kInf), result, special);
}

/// For a result that goes to f32, and so need not be right beyond that range.
HWY_INLINE Doubles WideExp2(Doubles x) {
  constexpr double kShift = 0x1.8p52 + 1023;  // leaves the biased exponent in the low bits
  const Doubles bounded = AtLeast(AtMost(x, 160.0), -160.0);
  const Doubles shifted = bounded + kShift;
  const Doubles r = (bounded - (shifted - kShift)) * std::numbers::ln2;
  return ExpSeries<0, 9>(r) * (shifted.Bits<uint64_t>() << 52).Bits<double>();
}

HWY_INLINE Floats Log2(Floats x) {
  return ThroughDoubles([](Doubles wide) HWY_ATTR { return WideLog2(wide); }, x);
}

HWY_INLINE Floats Log10(Floats x) {
  constexpr double kLog10Of2 = std::numbers::ln2 / std::numbers::ln10;
  return ThroughDoubles([](Doubles wide) HWY_ATTR { return WideLog2(wide) * kLog10Of2; }, x);
}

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
  const Floats magnitude =
      ThroughDoubles([](Doubles x, Doubles y) HWY_ATTR { return WideExp2(y * WideLog2(x)); }, Abs(base), exponent);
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
