// Elementary functions. On f32 they are vectorised, stay within 4 ULP over the whole range, and give IEEE results for
// NaN, infinities and signed zeros, none of which Highway's own promise. On f64, Exp and Log are
// vectorised and stay within 1.5 ULP; the rest call libm, as they do on complex numbers.
//
// The polynomials are minimax fits of relative error, with each coefficient rounded to f32 before the next is fitted.
#if defined(FOOTHILL_SIMD_MATH_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_SIMD_MATH_INL_H
#undef FOOTHILL_SIMD_MATH_INL_H
#else
#define FOOTHILL_SIMD_MATH_INL_H
#endif

#include <array>
#include <cmath>
#include <complex>
#include <limits>
#include <numbers>

#include "op_kernel/simd/memory-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {

inline constexpr float kInfinity = std::numeric_limits<float>::infinity();

/// `function` of each lane in turn, for what has no vector form.
template <class Function, class T, class... Others>
HWY_INLINE Vec<T> PerLane(const Function& function, Vec<T> first, Others... others) {
  std::array<T, kLanes<T>> lanes = first.ToArray();
  for (size_t i = 0; i < lanes.size(); ++i) lanes[i] = function(lanes[i], others.ToArray()[i]...);
  return Load(lanes.data());
}

/// `plain`, but `Careful` of x in the lanes that are `rare`. No lane's result depends on its neighbours.
template <auto Careful, class T>
HWY_INLINE Vec<T> Unless(Mask<T> rare, Vec<T> x, Vec<T> plain) {
  return HWY_UNLIKELY(rare.Any()) ? Select(rare, Careful(x), plain) : plain;
}

/// A function of libm, for each lane.
template <class T, T (*Function)(T)>
HWY_INLINE Vec<T> ByLibm(Vec<T> x) {
  return PerLane(Function, x);
}

/// MulAdd for algorithms that depend on its single rounding; slow on a target without the instruction.
HWY_INLINE Vec<float> Fma(Vec<float> a, Vec<float> b, Vec<float> c) {
  if constexpr (HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3 || (HWY_ARCH_ARM_A64 && kLanes<float> > 1))
    return MulAdd(a, b, c);
  return PerLane([](float x, float y, float z) { return std::fma(x, y, z); }, a, b, c);
}

/// c0 + c1 x + c2 x^2 + ...
template <class... Rest>
HWY_INLINE Vec<float> Polynomial(Vec<float> x, float c0, Rest... rest) {
  if constexpr (sizeof...(rest) == 0) {
    return c0;
  } else {
    return Fma(Polynomial(x, rest...), x, c0);
  }
}

template <class T>
HWY_INLINE Vec<T> CopySign(Vec<T> magnitude, Vec<T> sign) {
  return Abs(magnitude) | (sign & T{-0.0});
}

/// `x` limited on one side. NaN stays NaN.
template <class T>
HWY_INLINE Vec<T> AtLeast(Vec<T> x, VecOrScalar<T> least) {
  return Select(x < least, least, x);
}
template <class T>
HWY_INLINE Vec<T> AtMost(Vec<T> x, VecOrScalar<T> most) {
  return Select(x > most, most, x);
}

/// NaN if either is.
template <class T>
HWY_INLINE Vec<T> Max(Vec<T> a, VecOrScalar<T> b) {
  if constexpr (std::is_integral_v<T>) {
    return FastMax(a, b);
  } else {
    return Select((a < b) | IsNaN(b), b, a);
  }
}
template <class T>
HWY_INLINE Vec<T> Min(Vec<T> a, VecOrScalar<T> b) {
  if constexpr (std::is_integral_v<T>) {
    return FastMin(a, b);
  } else {
    return Select((b < a) | IsNaN(b), b, a);
  }
}

template <class T>
HWY_INLINE Vec<T> Sqrt(Vec<T> x) {
  if constexpr (kLanes<T> == 1) return PerLane([](T lane) { return std::sqrt(lane); }, x);  // Highway 1.0 approximates
  return hn::Sqrt(x.raw);
}

/// x * scale rounded to a whole number below 2^22, as a float and as an integer.
struct Rounded {
  HWY_INLINE Rounded(Vec<float> x, float scale) {
    constexpr float kShift = 0x1.8p23F;  // from here up, floats are whole numbers that count in their low bits
    const Vec<float> shifted = Fma(x, scale, kShift);
    real = shifted - kShift;
    integer = shifted.Bits<int32_t>() - Vec<float>(kShift).Bits<int32_t>();
  }

  Vec<float> real;
  Vec<int32_t> integer;
};

inline constexpr float kLn2High = 0x1.62e4p-1F;  // short, so that its product with any exponent is exact
inline constexpr float kLn2Low = 0x1.7f7d1cp-20F;

/// e^(x + low) as (1 + fraction) * 2^exponent, for |x| up to 170 and a tiny `low`.
struct Exponential {
  HWY_INLINE explicit Exponential(Vec<float> x, Vec<float> low = -0.0F) {
    const Rounded n(x, std::numbers::log2e_v<float>);
    const Vec<float> r = Fma(n.real, -kLn2High, x) + Fma(n.real, -kLn2Low, low);
    fraction = Fma(r * r, Polynomial(r, 0.49999997F, 0.16666546F, 0.041667435F, 0.008366277F, 0.0013870724F), r);
    exponent = n.integer;
  }

  /// value * 2^exponent, in two steps so that it overflows and underflows as it should.
  HWY_INLINE Vec<float> Scale(Vec<float> value) const {
    const Vec<int32_t> half = exponent >> 1;
    return value * PowerOfTwo(half) * PowerOfTwo(exponent - half);
  }

  /// factor * e^x, with no digits lost where e^x alone would be subnormal.
  HWY_INLINE Vec<float> Times(Vec<float> factor) const { return Scale(Fma(factor, fraction, factor)); }

  static HWY_INLINE Vec<float> PowerOfTwo(Vec<int32_t> n) { return ((n + 127).Bits<uint32_t>() << 23).Bits<float>(); }

  Vec<float> fraction;
  Vec<int32_t> exponent;
};

/// e^x as significand * power, in half the instructions of Exponential. Right for |x| up to kLimit, and NaN for NaN.
struct PlainExponential {
  static constexpr float kLimit = 87;

  HWY_INLINE explicit PlainExponential(Vec<float> x) {
    const Vec<float> shifted = Fma(x, std::numbers::log2e_v<float>, kShift);
    const Vec<float> n = shifted - kShift;
    significand = Series(Fma(n, -kLn2Low, Fma(n, -kLn2High, x)));
    power = PowerOf(shifted);
  }

  HWY_INLINE Vec<float> Value() const { return significand * power; }

  /// Added to a number, it leaves the nearest whole one in the low bits, as a biased exponent.
  static constexpr float kShift = 0x1.8p23F + 127;
  static HWY_INLINE Vec<float> PowerOf(Vec<float> shifted) { return (shifted.Bits<uint32_t>() << 23).Bits<float>(); }

  /// e^r, for |r| up to ln(2) / 2.
  static HWY_INLINE Vec<float> Series(Vec<float> r) {
    return Polynomial(r, 1.0F, 1.0F, 0.49999997F, 0.16666546F, 0.041667435F, 0.008366277F, 0.0013870724F);
  }

  Vec<float> significand;
  Vec<float> power;
};

HWY_INLINE Vec<float> ExpOfAny(Vec<float> x) {
  const Exponential e(AtLeast(AtMost(x, 90.0F), -110.0F));
  return e.Scale(e.fraction + 1.0F);
}

HWY_INLINE Vec<float> Exp(Vec<float> x) {
  return Unless<ExpOfAny>(Abs(x) > PlainExponential::kLimit, x, PlainExponential(x).Value());
}

/// Exp for x <= 0, as in a softmax: it has no branch, because results below 2^-125 become 0.
HWY_INLINE Vec<float> ExpOfNonPositive(Vec<float> x) { return ZeroWhere(x < -86.5F, PlainExponential(x).Value()); }

HWY_INLINE Vec<float> Expm1(Vec<float> x) {
  const Exponential e(AtLeast(AtMost(x, 90.0F), -20.0F));
  const Vec<float> half_scale = Exponential::PowerOfTwo(AtMost(e.exponent, 128) - 1);
  const Vec<float> result = Fma(e.fraction, half_scale, half_scale - 0.5F) * 2.0F;
  return Select(Abs(x) < 0x1p-25F, x, Select(x > 89.0F, kInfinity, result));
}

/// ln(x) - halvings * ln(2), for an x that is positive, normal and finite.
HWY_INLINE Vec<float> PlainLog(Vec<float> x, Vec<int32_t> halvings = 0) {
  constexpr int32_t kRootHalf = 0x3F3504F3;  // the significand is brought between this and its double
  const Vec<int32_t> bits = x.Bits<int32_t>() - kRootHalf;
  const Vec<float> exponent = hn::ConvertTo(Tag<float>(), ((bits >> 23) - halvings).raw);
  const Vec<float> f = ((bits & 0x7FFFFF) + kRootHalf).Bits<float>() - 1.0F;
  const Vec<float> tail = Polynomial(f, -0.49999988F, 0.33333325F, -0.25001603F, 0.20002007F, -0.16608667F, 0.14180936F,
                                     -0.13245289F, 0.12910962F, -0.07624563F);
  return Fma(exponent, kLn2High, f + Fma(f * f, tail, exponent * kLn2Low));
}

template <class T>
HWY_INLINE Mask<T> IsPositiveNormal(Vec<T> x) {
  return (x >= std::numeric_limits<T>::min()) & (x <= std::numeric_limits<T>::max());
}

/// For the arguments that PlainLog does not take.
HWY_INLINE Vec<float> LogOfRare(Vec<float> x) {
  const Vec<float> of_positive = Select(x < 1.0F, PlainLog(x * 0x1p23F, 23), x);
  return Select(x == 0.0F, -kInfinity, Select(x < 0.0F, std::numeric_limits<float>::quiet_NaN(), of_positive));
}

HWY_INLINE Vec<float> Log(Vec<float> x) { return Unless<LogOfRare>(!IsPositiveNormal(x), x, PlainLog(x)); }

HWY_INLINE Vec<float> Log1p(Vec<float> x) {
  const Vec<float> sum = x + 1.0F;
  const Vec<float> lost = (x - (sum - 1.0F)) / sum;
  return Select(sum == 1.0F, x, Log(sum) + Select(IsFinite(lost), lost, 0.0F));
}

HWY_INLINE Vec<float> Tanh(Vec<float> x) {
  const Vec<float> e = Expm1(AtMost(Abs(x), 10.0F) * 2.0F);
  return CopySign(e / (e + 2.0F), x);
}

/// sin(x + quarter_turns * pi / 2), for |x| up to kLargestReducedAngle.
HWY_INLINE Vec<float> SinAfterTurns(Vec<float> x, int32_t quarter_turns) {
  const Rounded n(x, 2 * std::numbers::inv_pi_v<float>);
  const Vec<float> r = Fma(n.real, 0x1.ee59dap-50F, Fma(n.real, 0x1.777a5cp-25F, Fma(n.real, -0x1.921fb6p0F, x)));
  const Vec<float> square = r * r;
  const Vec<float> sine = Fma(r * square, Polynomial(square, -0.16666652F, 0.00833201F, -0.00019494773F), r);
  const Vec<float> cosine = Polynomial(square, 1.0F, -0.5F, 0.04166664F, -0.0013887126F, 2.4411222e-05F);
  const Vec<uint32_t> quadrant = (n.integer + quarter_turns).Bits<uint32_t>();
  return Select(((quadrant & 1U) == 0U).As<float>(), sine, cosine) ^ (quadrant >> 1 << 31).Bits<float>();
}

/// Beyond this, 72 bits of pi are too few, and libm takes the lane.
inline constexpr float kLargestReducedAngle = 0x1p18F;

HWY_INLINE Vec<float> Sin(Vec<float> x) {
  return Unless<ByLibm<float, std::sin>>(Abs(x) > kLargestReducedAngle, x, Select(x == 0.0F, x, SinAfterTurns(x, 0)));
}

HWY_INLINE Vec<float> Cos(Vec<float> x) {
  return Unless<ByLibm<float, std::cos>>(Abs(x) > kLargestReducedAngle, x, SinAfterTurns(x, 1));
}

using Doubles = Vec<double>;

/// 1 / First + x / (First + 2) + x^2 / (First + 4) + ..., up to the divisor `Last`.
template <int First, int Last>
HWY_INLINE Doubles OddReciprocalSeries(Doubles x) {
  if constexpr (First == Last) {
    return 1.0 / Last;
  } else {
    return MulAdd(OddReciprocalSeries<First + 2, Last>(x), x, 1.0 / First);
  }
}

/// 1 / First! + x / (First + 2)! + x^2 / (First + 4)! + ..., up to `Last`. Two of these make a series of e^x with half
/// the latency of one.
template <int First, int Last>
HWY_INLINE Doubles FactorialSeries(Doubles x) {
  constexpr double kCoefficient = [] {
    double factorial = 1;
    for (int i = 2; i <= First; ++i) factorial *= i;
    return 1 / factorial;
  }();
  if constexpr (First + 2 > Last) {
    return kCoefficient;
  } else {
    return MulAdd(FactorialSeries<First + 2, Last>(x), x, kCoefficient);
  }
}

/// The series of e^x, up to the term x^Last.
template <int Last>
HWY_INLINE Doubles ExpSeries(Doubles x) {
  const Doubles square = x * x;
  return MulAdd(square, MulAdd(FactorialSeries<3, Last>(square), x, FactorialSeries<2, Last>(square)), x) + 1.0;
}

/// x = significand * 2^exponent, with the significand between sqrt(1/2) and its double. For a positive, normal x.
struct SplitDouble {
  HWY_INLINE explicit SplitDouble(Doubles x) {
    constexpr uint64_t kRootHalf = 0x3FE6A09E667F3BCD;
    constexpr uint64_t kOne = 0x3FF0000000000000;
    const Vec<uint64_t> bits = x.Bits<uint64_t>() + (kOne - kRootHalf);
    exponent = ((bits >> 52).Bits<double>() | 0x1p52) - (0x1p52 + 1023);
    significand = ((bits & ((uint64_t{1} << 52) - 1)) + kRootHalf).Bits<double>();
  }

  Doubles significand;
  Doubles exponent;
};

inline constexpr double kWideLn2High = 0x1.62e42fefp-1;
inline constexpr double kWideLn2Low = 0x1.473de6af278edp-34;
inline constexpr double kWideShift = 0x1.8p52 + 1023;  // as PlainExponential::kShift

HWY_INLINE Doubles WidePowerOf(Doubles shifted) { return (shifted.Bits<uint64_t>() << 52).Bits<double>(); }

HWY_INLINE Doubles Exp(Doubles x) {
  const Doubles shifted = MulAdd(x, std::numbers::log2e, kWideShift);
  const Doubles n = shifted - kWideShift;
  const Doubles plain = ExpSeries<13>(MulAdd(n, -kWideLn2Low, MulAdd(n, -kWideLn2High, x))) * WidePowerOf(shifted);
  return Unless<ByLibm<double, std::exp>>(Abs(x) > 708.0, x, plain);
}

/// With s = f / (2 + f), ln(1 + f) is 2 atanh(s), whose first term is f - s f.
HWY_INLINE Doubles Log(Doubles x) {
  const SplitDouble split(x);
  const Doubles f = split.significand - 1.0;
  const Doubles s = f / (f + 2.0);
  const Doubles square = s * s;
  const Doubles correction = MulAdd(square + square, OddReciprocalSeries<3, 21>(square), -f);
  const Doubles plain = MulAdd(split.exponent, kWideLn2High, f + MulAdd(s, correction, split.exponent * kWideLn2Low));
  return Unless<ByLibm<double, std::log>>(!IsPositiveNormal(x), x, plain);
}

HWY_INLINE Doubles Expm1(Doubles x) { return ByLibm<double, std::expm1>(x); }
HWY_INLINE Doubles Sin(Doubles x) { return ByLibm<double, std::sin>(x); }
HWY_INLINE Doubles Cos(Doubles x) { return ByLibm<double, std::cos>(x); }

template <Complex T>
T Abs(T z) {
  return std::abs(z);
}
template <Complex T>
T Sqrt(T z) {
  return std::sqrt(z);
}
template <Complex T>
T Exp(T z) {
  return std::exp(z);
}

}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
