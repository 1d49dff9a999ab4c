// The right-hand side of a product, which clients may label FRACTAL_NZ.
#pragma once

#include "opdev/op_executor.h"

namespace foothill {

/// `plan.Input` for a weight. It is read by its strides, so one that is really stored in tiles is refused.
const aclTensor& TakeWeight(aclOpExecutor& plan, const char* name, const aclTensor* weight, op::DtypeSet dtypes);

}  // namespace foothill
