// The row functions for which the order of the elements matters.
#pragma once

#include "op_kernel/rows/driver.h"

namespace foothill::kernel {

extern const RowOp kArgMax;  // x; ; index
extern const RowOp kCumsum;  // x; y

}  // namespace foothill::kernel
