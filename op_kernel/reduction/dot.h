// The sum of the products of two rows.
#pragma once

#include "op_kernel/rows/driver.h"

namespace foothill::kernel {

extern const RowOp kDot;  // x, y; ; sum

}  // namespace foothill::kernel
