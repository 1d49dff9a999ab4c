// The row functions for which the order of the elements matters.
#pragma once

#include "op_kernel/rows/driver.h"

namespace foothill::kernel {

extern const RowOp kArgMax;   // x; ; index, value, of the first among equals
extern const RowOp kArgMin;   // likewise
extern const RowOp kCumsum;   // x; y
extern const RowOp kCumprod;  // likewise, but not complex
extern const RowOp kCummax;   // x; values, indices, of the last among equals
extern const RowOp kCummin;   // likewise

}  // namespace foothill::kernel
