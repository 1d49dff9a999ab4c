// Steps that change a tensor's layout. C++17.
#pragma once

#include "opdev/op_executor.h"

namespace l0op {

/// `tensor` itself if it is dense; otherwise a dense copy in the workspace.
const aclTensor& Contiguous(const aclTensor& tensor, aclOpExecutor& plan);

/// Where a kernel that needs a dense output should write: `out` itself if it is dense, otherwise a temporary.
/// Follow the kernel with ViewCopy(result, out).
const aclTensor& DenseResult(const aclTensor& out, aclOpExecutor& plan);

/// Copies `from` into `to`, broadcasting and converting. Records nothing if they are the same object.
void ViewCopy(const aclTensor& from, const aclTensor& to, aclOpExecutor& plan);

// The vendor's forms. They take the caller's tensors too. On failure they set the recent error and return null.

const aclTensor* Contiguous(const aclTensor* tensor, aclOpExecutor* executor) noexcept;
const aclTensor* ViewCopy(const aclTensor* from, const aclTensor* to, aclOpExecutor* executor) noexcept;

}  // namespace l0op
