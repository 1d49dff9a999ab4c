// The step that normalises over the first axis.
#pragma once

#include "opdev/op_executor.h"

namespace l0op {

/// All tensors are dense, non-empty and of one type in op::kFloats. `y` may be `x`.
void BatchNormBsh(const aclTensor& x, const aclTensor& gamma, const aclTensor& beta, double eps, const aclTensor& y,
                  const aclTensor& mean, const aclTensor& variance, aclOpExecutor& plan);

}  // namespace l0op
