// For formulas of several steps, one of which may overflow or underflow although the result does not. The rare lanes in
// which that happened are computed again, one at a time, in a type whose range holds every step.
#if defined(FOOTHILL_ELEMENTWISE_WIDENING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_ELEMENTWISE_WIDENING_INL_H
#undef FOOTHILL_ELEMENTWISE_WIDENING_INL_H
#else
#define FOOTHILL_ELEMENTWISE_WIDENING_INL_H
#endif

#include <array>
#include <cmath>
#include <complex>
#include <concepts>
#include <limits>
#include <type_traits>

#include "op_kernel/simd/math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {

template <std::floating_point T>
using Wider = std::conditional_t<std::is_same_v<T, float>, double, long double>;
static_assert(std::numeric_limits<long double>::max_exponent >= 4 * std::numeric_limits<double>::max_exponent);

template <Complex T>
using WiderComplex = std::complex<Wider<typename T::value_type>>;

/// Where none of `steps` is 0, subnormal, infinite or NaN.
template <class... V>
HWY_INLINE auto AreNormal(V... steps) {
  return (IsPositiveNormal(Abs(steps)) & ...);
}

/// Out of line, so that the loops that rarely call it keep their registers.
template <class T, class Formula, class... Arrays>
[[gnu::noinline, gnu::cold]] std::array<T, kLanes<T>> EachWidened(const Formula& formula, const Arrays&... arguments) {
  std::array<T, kLanes<T>> results;
  for (size_t i = 0; i < results.size(); ++i)
    results[i] = static_cast<T>(formula(static_cast<Wider<T>>(arguments[i])...));
  return results;
}

/// `plain`, but `formula` of the widened arguments in the lanes that are `rare`.
template <class T, class Formula, class... V>
HWY_INLINE Vec<T> WidenedWhere(Mask<T> rare, Vec<T> plain, const Formula& formula, V... arguments) {
  if (HWY_LIKELY(!rare.Any())) return plain;
  return Select(rare, Load(EachWidened<T>(formula, arguments.ToArray()...).data()), plain);
}

/// The same where `plain` is not finite, which is what any overflow makes of sums and products. Integers wrap.
template <class T, class Formula, class... V>
HWY_INLINE Vec<T> WidenedOnOverflow(Vec<T> plain, const Formula& formula, V... arguments) {
  if constexpr (std::integral<T>) {
    return plain;
  } else {
    return WidenedWhere(!IsFinite(plain), plain, formula, arguments...);
  }
}

template <Complex T, class Formula, class... V>
HWY_INLINE T WidenedOnOverflow(T plain, const Formula& formula, V... arguments) {
  if (HWY_LIKELY(std::isfinite(plain.real()) && std::isfinite(plain.imag()))) return plain;
  return T(formula(WiderComplex<T>(arguments)...));
}

/// `formula(arguments...)`, for one that is safe on real numbers, whereas a complex product is itself a sum of
/// products.
template <class Formula, class V, class... Rest>
HWY_INLINE V WidenedIfComplex(const Formula& formula, V first, Rest... rest) {
  if constexpr (Complex<V>) {
    return WidenedOnOverflow(formula(first, rest...), formula, first, rest...);
  } else {
    return formula(first, rest...);
  }
}

}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
