// Softmax and what is built on it.
#pragma once

#include "op_kernel/rows/driver.h"

namespace foothill::kernel {

extern const RowOp kSoftmax;              // x; y
extern const RowOp kLogSoftmax;           // x; y
extern const RowOp kSoftmaxCrossEntropy;  // logits, labels; gradient; loss

}  // namespace foothill::kernel
