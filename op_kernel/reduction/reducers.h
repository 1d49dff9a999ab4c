// The reductions that fold with one associative function.
#pragma once

#include "op_kernel/reduction/driver.h"

namespace foothill::kernel {

extern const ReductionOp kSum;
extern const ReductionOp kNansum;  // for a result among op::kFloats
extern const ReductionOp kMean;
extern const ReductionOp kProd;

// For a result among op::kReals; NaN if any element is. For BOOL they are "any" and "all", also of no elements.
extern const ReductionOp kAmax;
extern const ReductionOp kAmin;

// The p-norms of floats: for p = 0, 1, 2, the parameter, infinity and minus infinity.
extern const ReductionOp kNormZero;
extern const ReductionOp kNormOne;
extern const ReductionOp kNormTwo;
extern const ReductionOp kNormPower;
extern const ReductionOp kNormLargest;
extern const ReductionOp kNormSmallest;

}  // namespace foothill::kernel
