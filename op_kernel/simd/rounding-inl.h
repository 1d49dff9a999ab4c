// Rounding to whole numbers. The sign of zero, infinities and NaN are kept. Highway's own get some of these wrong on
// the baseline, which also rounds the float just below 0.5 up.
#if defined(FOOTHILL_SIMD_ROUNDING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_SIMD_ROUNDING_INL_H
#undef FOOTHILL_SIMD_ROUNDING_INL_H
#else
#define FOOTHILL_SIMD_ROUNDING_INL_H
#endif

#include <concepts>
#include <limits>

#include "op_kernel/simd/math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {

/// From here up a float has no bits left for a fraction.
template <std::floating_point T>
inline constexpr T kAlwaysWhole = 1 / std::numeric_limits<T>::epsilon();

/// Halves go to the even neighbour. Here and below, an integer is returned as it is.
template <class T>
HWY_INLINE Vec<T> RoundToNearest(Vec<T> x) {
  if constexpr (std::integral<T>) {
    return x;
  } else {
    const Vec<T> size = Abs(x);
    return Select(size < kAlwaysWhole<T>, CopySign(size + kAlwaysWhole<T> - kAlwaysWhole<T>, x), x);
  }
}

template <class T>
HWY_INLINE Vec<T> RoundDown(Vec<T> x) {
  const Vec<T> nearest = RoundToNearest(x);
  return Select(nearest > x, nearest - T{1}, nearest);
}

template <class T>
HWY_INLINE Vec<T> RoundUp(Vec<T> x) {
  return -RoundDown(-x);
}

template <class T>
HWY_INLINE Vec<T> RoundTowardZero(Vec<T> x) {
  if constexpr (std::integral<T>) {
    return x;
  } else {
    return CopySign(RoundDown(Abs(x)), x);
  }
}

}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
