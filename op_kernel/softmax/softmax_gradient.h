// The gradients of softmax and its logarithm, from their results.
#pragma once

#include "op_kernel/rows/driver.h"

namespace foothill::kernel {

extern const RowOp kSoftmaxGradient;     // the gradient of y, y; the gradient of x
extern const RowOp kLogSoftmaxGradient;  // likewise

}  // namespace foothill::kernel
