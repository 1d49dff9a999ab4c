// Matrix products in any real dtype, for operators that go on to use the result.
#pragma once

#include "opdev/op_executor.h"

namespace l0op {

/// A dense temporary [..., m, n] that holds a [..., m, k] times b [..., k, n] in arithmetic of type `result`; it is
/// FLOAT for the 16-bit floats. Both have the same rank, below op::kMaxRank, and their leading axes broadcast.
/// Only op::kFloats use the matrix kernels. Other dtypes are rare, and keep every term in the workspace.
const aclTensor& Contract(const aclTensor& a, const aclTensor& b, aclDataType result, aclOpExecutor& plan);

}  // namespace l0op
