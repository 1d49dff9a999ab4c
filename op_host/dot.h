// The inner product of two vectors.
#pragma once

#include "opdev/op_executor.h"

namespace l0op {

/// `a` and `b` have rank 1, one length and any strides. `out` has one element, and their dtype, which is real.
/// Only long vectors need workspace.
void Dot(const aclTensor& a, const aclTensor& b, const aclTensor& out, aclOpExecutor& plan);

}  // namespace l0op
