// Losses that compare each element `x` with its target `t`, on op::kFloats. A gradient is multiplied by `g` and
// `scale`.
#pragma once

#include "op_kernel/elementwise/driver.h"

namespace foothill::kernel {

extern const ElementwiseOp kSquaredError;                // given (x, t)
extern const ElementwiseOp kSquaredErrorGradient;        // given (g, x, t, scale)
extern const ElementwiseOp kBinaryCrossEntropy;          // given (x, t, weight)
extern const ElementwiseOp kBinaryCrossEntropyGradient;  // given (g, x, t, weight, scale)
extern const ElementwiseOp kBinaryCrossEntropyOfLogits;  // given (x, t, weight, weight of the positive class)

}  // namespace foothill::kernel
