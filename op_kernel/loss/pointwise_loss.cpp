#include "op_kernel/loss/pointwise_loss.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "op_kernel/loss/pointwise_loss.cpp"
#include <hwy/foreach_target.h>

#include "op_kernel/elementwise/functor-inl.h"
#include "op_kernel/simd/math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {
namespace {

// PyTorch's bounds, which keep a certain but wrong prediction finite.
constexpr float kLeastLogarithm = -100;
constexpr float kLeastVariance = 1e-12F;

struct SquaredError : Functor<SquaredError, 2, FloatOnly> {
  static Floats Apply(Floats x, Floats t) { return (x - t) * (x - t); }
};

struct SquaredErrorGradient : Functor<SquaredErrorGradient, 4, FloatOnly> {
  static Floats Apply(Floats g, Floats x, Floats t, Floats scale) { return (x - t) * (scale + scale) * g; }
};

struct BinaryCrossEntropy : Functor<BinaryCrossEntropy, 3, FloatOnly> {
  static Floats Apply(Floats x, Floats t, Floats weight) {
    return weight * ((t - 1.0F) * AtLeast(Log1p(-x), kLeastLogarithm) - t * AtLeast(Log(x), kLeastLogarithm));
  }
};

struct BinaryCrossEntropyGradient : Functor<BinaryCrossEntropyGradient, 5, FloatOnly> {
  static Floats Apply(Floats g, Floats x, Floats t, Floats weight, Floats scale) {
    return (x - t) / AtLeast(x * (1.0F - x), kLeastVariance) * (g * weight * scale);
  }
};

/// A weighted sum of softplus(x) and softplus(-x), in which nothing cancels.
struct BinaryCrossEntropyOfLogits : Functor<BinaryCrossEntropyOfLogits, 4, FloatOnly> {
  static Floats Apply(Floats x, Floats t, Floats weight, Floats positive_weight) {
    const Floats smaller = Log1p(Exp(-Abs(x)));
    const Floats if_negative = AtLeast(x, 0.0F) + smaller;
    const Floats if_positive = AtLeast(-x, 0.0F) + smaller;
    return weight * MulAdd(1.0F - t, if_negative, positive_weight * t * if_positive);
  }
};

}  // namespace
}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::kernel {

FOOTHILL_ELEMENTWISE_OP(SquaredError);
FOOTHILL_ELEMENTWISE_OP(SquaredErrorGradient);
FOOTHILL_ELEMENTWISE_OP(BinaryCrossEntropy);
FOOTHILL_ELEMENTWISE_OP(BinaryCrossEntropyGradient);
FOOTHILL_ELEMENTWISE_OP(BinaryCrossEntropyOfLogits);

}  // namespace foothill::kernel
#endif
