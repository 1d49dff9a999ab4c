// The step that counts.
#pragma once

#include "opdev/op_executor.h"

namespace l0op {

/// out[k] = start + k * step, for a dense `out` of an integer or float type.
void Sequence(const aclScalar& start, const aclScalar& step, const aclTensor& out, aclOpExecutor& plan);

}  // namespace l0op
