// Arithmetic on op::kNumbers. Integers wrap.
#pragma once

#include "op_kernel/elementwise/driver.h"

namespace foothill::kernel {

extern const ElementwiseOp kAdd;        // a + b
extern const ElementwiseOp kAddScaled;  // a + alpha * b, given (a, b, alpha)

}  // namespace foothill::kernel
