#include "op_kernel/elementwise/transcendental.h"

#include <concepts>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "op_kernel/elementwise/transcendental.cpp"
#include <hwy/foreach_target.h>

#include "op_kernel/elementwise/functor-inl.h"
#include "op_kernel/simd/math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {
namespace {

/// A negative exponent gives the truncated reciprocal.
template <std::integral T>
T Power(T base, T exponent) {
  if (exponent < 0 && base != 1 && base != -1) return 0;
  T result = 1;
  for (auto rest = static_cast<std::make_unsigned_t<T>>(exponent); rest != 0; rest >>= 1, base *= base) {
    if ((rest & 1) != 0) result *= base;
  }
  return result;
}

template <class T>
T Power(T base, T exponent) {
  return exponent == T{} ? T{1} : std::pow(base, exponent);  // the complex pow makes 0^0 NaN
}

struct Sqrt : Functor<Sqrt, 1, InexactTypes> {
  template <class V>
  static V Apply(V x) {
    return simd::Sqrt(x);
  }
};

struct Exp : Functor<Exp, 1, InexactTypes> {
  template <class V>
  static V Apply(V x) {
    return simd::Exp(x);
  }
};

struct Log : Functor<Log, 1, InexactTypes> {
  template <class V>
  static V Apply(V x) {
    return simd::Log(x);
  }
};

struct Sin : Functor<Sin, 1, InexactTypes> {
  template <class V>
  static V Apply(V x) {
    return simd::Sin(x);
  }
};

struct Cos : Functor<Cos, 1, InexactTypes> {
  template <class V>
  static V Apply(V x) {
    return simd::Cos(x);
  }
};

struct Tanh : Functor<Tanh, 1, FloatOnly> {
  static Floats Apply(Floats x) { return simd::Tanh(x); }
};

struct Pow : Functor<Pow, 2, NumberTypes> {
  template <class V>
  static V Apply(V base, V exponent) {
    if constexpr (Complex<V>) {
      return Power(base, exponent);
    } else {
      return PerLane([](auto a, auto b) { return Power(a, b); }, base, exponent);
    }
  }
};

}  // namespace
}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::kernel {

FOOTHILL_ELEMENTWISE_OP(Sqrt);
FOOTHILL_ELEMENTWISE_OP(Exp);
FOOTHILL_ELEMENTWISE_OP(Log);
FOOTHILL_ELEMENTWISE_OP(Sin);
FOOTHILL_ELEMENTWISE_OP(Cos);
FOOTHILL_ELEMENTWISE_OP(Tanh);
FOOTHILL_ELEMENTWISE_OP(Pow);

}  // namespace foothill::kernel
#endif
