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

struct Sigmoid : Functor<Sigmoid, 1, FloatOnly> {
  static Floats Apply(Floats x) { return simd::Sigmoid(x); }
};

struct Silu : Functor<Silu, 1, FloatOnly> {
  static Floats Apply(Floats x) { return simd::Silu(x); }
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
  template <class V>
  static V Apply(V x) {
    return AtLeast(x, 0);
  }
};

struct LeakyRelu : Functor<LeakyRelu, 2, FloatOnly> {
  static Floats Apply(Floats x, Floats slope) { return Select(x > 0.0F, x, x * slope); }
};

struct Elu : Functor<Elu, 4, FloatOnly> {
  static Floats Apply(Floats x, Floats alpha, Floats scale, Floats input_scale) {
    return Select(x > 0.0F, x, alpha * Expm1(x * input_scale)) * scale;
  }
};

struct Softplus : Functor<Softplus, 3, FloatOnly> {
  static Floats Apply(Floats x, Floats beta, Floats threshold) {
    const Floats z = x * beta;
    return Select(z > threshold, x, (AtLeast(z, 0.0F) + Log1p(Exp(-Abs(z)))) / beta);
  }
};

struct SiluGate : Functor<SiluGate, 2, FloatOnly> {
  static Floats Apply(Floats a, Floats b) { return simd::Silu(a) * b; }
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
FOOTHILL_ELEMENTWISE_OP(Softplus);
FOOTHILL_ELEMENTWISE_OP(SiluGate);
FOOTHILL_ELEMENTWISE_OP(GeluErfGate);
FOOTHILL_ELEMENTWISE_OP(GeluTanhGate);

}  // namespace foothill::kernel
#endif
