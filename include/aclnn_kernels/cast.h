// The step that changes a tensor's dtype. C++17.
#pragma once

#include "opdev/op_executor.h"

namespace l0op {

/// `tensor` itself if it has `dtype`; otherwise a dense, converted copy in the workspace.
const aclTensor& Cast(const aclTensor& tensor, aclDataType dtype, aclOpExecutor& plan);

/// The vendor's form. It takes the caller's tensors too. On failure it sets the recent error and returns null.
const aclTensor* Cast(const aclTensor* tensor, op::DataType dtype, aclOpExecutor* executor) noexcept;

}  // namespace l0op
