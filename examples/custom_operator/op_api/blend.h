// The step that runs the kernel.
#pragma once

#include "opdev/op_executor.h"

namespace l0op {

/// The blend of two dense tensors that are not empty, in the workspace. Null on failure.
const aclTensor* Blend(const aclTensor* start, const aclTensor* end, float weight, aclOpExecutor* executor);

}  // namespace l0op
