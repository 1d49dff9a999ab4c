// Losses that compare each element `x` with its target `t`, on op::kFloats. A gradient is multiplied by `g` and
// `scale`.
#pragma once

#include "op_kernel/elementwise/driver.h"
#include "op_kernel/rows/driver.h"

namespace foothill::kernel {

extern const ElementwiseOp kSquaredError;                // given (x, t)
extern const ElementwiseOp kSquaredErrorGradient;        // given (g, x, t, scale)
extern const ElementwiseOp kBinaryCrossEntropy;          // given (x, t, weight)
extern const ElementwiseOp kBinaryCrossEntropyGradient;  // given (g, x, t, weight, scale)
extern const ElementwiseOp kBinaryCrossEntropyOfLogits;  // given (x, t, weight, weight of the positive class)

// The sum of a row's losses, divided by the parameter. The inputs are the same, and that is the statistic.
extern const RowOp kSquaredErrorSum;
extern const RowOp kBinaryCrossEntropySum;
extern const RowOp kBinaryCrossEntropyOfLogitsSum;

}  // namespace foothill::kernel
