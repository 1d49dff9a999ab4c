#include "op_kernel/elementwise/activation.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "op_kernel/elementwise/activation.cpp"
#include <hwy/foreach_target.h>

#include "op_kernel/elementwise/functor-inl.h"
#include "op_kernel/simd/activation-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {
namespace {

HWY_INLINE Floats Ramp(Floats x) { return AtMost(AtLeast(x + 3.0F, 0.0F), 6.0F) / 6.0F; }

struct Sigmoid : Functor<Sigmoid, 1, InexactTypes> {
  static constexpr bool kLoopsOnHalves = true;

  template <class V>
  static HWY_INLINE V Apply(V x) {
    return simd::Sigmoid(x);
  }
};

struct Silu : Functor<Silu, 1, FloatOnly> {
  static constexpr bool kLoopsOnHalves = true;

  static HWY_INLINE Floats Apply(Floats x) { return simd::Silu(x); }
};

struct GeluErf : Functor<GeluErf, 1, FloatOnly> {
  static Floats Apply(Floats x) { return simd::GeluErf(x); }
};

struct GeluTanh : Functor<GeluTanh, 1, FloatOnly> {
  static Floats Apply(Floats x) { return simd::GeluTanh(x); }
};

struct Hardsigmoid : Functor<Hardsigmoid, 1, FloatOnly> {
  static Floats Apply(Floats x) { return Ramp(x); }
};

struct Hardswish : Functor<Hardswish, 1, FloatOnly> {
  static Floats Apply(Floats x) { return x * Ramp(x); }
};

struct Relu : Functor<Relu, 1, RealTypes> {
  static constexpr bool kLoopsOnHalves = true;

  template <class V>
  static V Apply(V x) {
    return AtLeast(x, 0);
  }
};

struct LeakyRelu : Functor<LeakyRelu, 2, RealFloatTypes> {
  template <class V>
  static V Apply(V x, V slope) {
    return Select(x > 0, x, x * slope);
  }
};

struct Elu : Functor<Elu, 4, RealFloatTypes> {
  template <class V>
  static V Apply(V x, V alpha, V scale, V input_scale) {
    return Select(x > 0, x, alpha * Expm1(x * input_scale)) * scale;
  }
};

struct Celu : Functor<Celu, 2, FloatOnly> {
  static Floats Apply(Floats x, Floats alpha) { return Select(x > 0.0F, x, alpha * Expm1(x / alpha)); }
};

/// tanh(ln(1 + e)) is e (e + 2) / (e (e + 2) + 2), so one exponential is enough.
struct Mish : Functor<Mish, 1, FloatOnly> {
  static Floats Apply(Floats x) {
    constexpr float kLinear = 10;  // from here up the tanh rounds to 1
    const Floats bounded = AtMost(AtLeast(x, -kVanishing), kLinear);
    const Exponential exponential(bounded);
    const Floats e = exponential.Times(1.0F);
    return Select(x > kLinear, x, exponential.Times(bounded * ((e + 2.0F) / MulAdd(e, e + 2.0F, 2.0F))));
  }
};

struct Hardshrink : Functor<Hardshrink, 2, FloatOnly> {
  static Floats Apply(Floats x, Floats lambda) { return Select(Abs(x) <= lambda, 0.0F, x); }
};

struct Softshrink : Functor<Softshrink, 2, FloatOnly> {
  static Floats Apply(Floats x, Floats lambda) { return Select(Abs(x) <= lambda, 0.0F, x - CopySign(lambda, x)); }
};

struct Softplus : Functor<Softplus, 3, FloatOnly> {
  static Floats Apply(Floats x, Floats beta, Floats threshold) {
    const Floats z = x * beta;
    return Select(z > threshold, x, (AtLeast(z, 0.0F) + Log1p(Exp(-Abs(z)))) / beta);
  }
};

struct SiluGate : Functor<SiluGate, 2, FloatOnly> {
  static constexpr bool kLoopsOnHalves = true;

  static HWY_INLINE Floats Apply(Floats a, Floats b) { return simd::Silu(a) * b; }
};

struct GeluErfGate : Functor<GeluErfGate, 2, FloatOnly> {
  static Floats Apply(Floats a, Floats b) { return simd::GeluErf(a) * b; }
};

struct GeluTanhGate : Functor<GeluTanhGate, 2, FloatOnly> {
  static Floats Apply(Floats a, Floats b) { return simd::GeluTanh(a) * b; }
};

}  // namespace
}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::kernel {

FOOTHILL_ELEMENTWISE_OP(Sigmoid);
FOOTHILL_ELEMENTWISE_OP(Silu);
FOOTHILL_ELEMENTWISE_OP(GeluErf);
FOOTHILL_ELEMENTWISE_OP(GeluTanh);
FOOTHILL_ELEMENTWISE_OP(Hardsigmoid);
FOOTHILL_ELEMENTWISE_OP(Hardswish);
FOOTHILL_ELEMENTWISE_OP(Relu);
FOOTHILL_ELEMENTWISE_OP(LeakyRelu);
FOOTHILL_ELEMENTWISE_OP(Elu);
FOOTHILL_ELEMENTWISE_OP(Celu);
FOOTHILL_ELEMENTWISE_OP(Mish);
FOOTHILL_ELEMENTWISE_OP(Hardshrink);
FOOTHILL_ELEMENTWISE_OP(Softshrink);
FOOTHILL_ELEMENTWISE_OP(Softplus);
FOOTHILL_ELEMENTWISE_OP(SiluGate);
FOOTHILL_ELEMENTWISE_OP(GeluErfGate);
FOOTHILL_ELEMENTWISE_OP(GeluTanhGate);

}  // namespace foothill::kernel
#endif
