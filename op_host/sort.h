// The step that sorts.
#pragma once

#include "opdev/op_executor.h"

namespace l0op {

/// The INT64 positions that put `keys` in stable order along `axis`, with NaN as the largest value. The rank is 1 or
/// more. Only long rows need workspace.
void Argsort(const aclTensor& keys, int axis, bool descending, const aclTensor& out, aclOpExecutor& plan);

}  // namespace l0op
