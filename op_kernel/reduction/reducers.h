// The reductions that fold with one associative function.
#pragma once

#include "op_kernel/reduction/driver.h"

namespace foothill::kernel {

extern const ReductionOp kSum;

}  // namespace foothill::kernel
