// Comparisons, which give 1 or 0, and choices between values.
#pragma once

#include "op_kernel/elementwise/driver.h"

namespace foothill::kernel {

extern const ElementwiseOp kEqual;
extern const ElementwiseOp kGreater;
extern const ElementwiseOp kLogicalNot;
extern const ElementwiseOp kMaximum;    // NaN if either is
extern const ElementwiseOp kMinimum;    // likewise
extern const ElementwiseOp kClamp;      // given (x, least, most)
extern const ElementwiseOp kThreshold;  // x <= threshold ? value : x, given (x, threshold, value)
extern const ElementwiseOp kWhere;      // condition != 0 ? a : b, given (condition, a, b)

}  // namespace foothill::kernel
