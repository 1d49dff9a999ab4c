// The norms that take their statistics from one row. The parameter is epsilon.
#pragma once

#include "op_kernel/elementwise/driver.h"
#include "op_kernel/rows/driver.h"

namespace foothill::kernel {

extern const RowOp kRmsNorm;     // x, gamma; y; rstd
extern const RowOp kAddRmsNorm;  // x1, x2, gamma; y, sum; rstd
extern const RowOp kLayerNorm;   // x, gamma, beta; y; mean, rstd
extern const RowOp kBatchNorm;   // x, coefficients gamma, beta; y; mean, variance

/// A norm whose statistics are known already.
extern const RowOp kStandardise;              // x, coefficients mean, rstd, gamma, beta; y
extern const ElementwiseOp kStandardiseEach;  // the same operands

}  // namespace foothill::kernel
