// ReLU with learned slopes below zero.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out = self > 0 ? self : weight * self.
///
/// self, out: of one shape.
/// weight: one element, or one for each of the C channels along axis 1 of self, as [C, 1, ...] or [1, C, 1, ...].
/// All: FLOAT16, BFLOAT16 or FLOAT.
ACLNN_API aclnnStatus aclnnPreluGetWorkspaceSize(const aclTensor* self, const aclTensor* weight, aclTensor* out,
                                                 uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnPrelu(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif
