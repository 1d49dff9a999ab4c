// The norm of each tensor of a list.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out[i] = the p-norm of all elements of x[i], where scalar is any p that aclnnNorm takes.
///
/// The lists have one length, at least 1. Each out[i] has one element.
/// Tensors: FLOAT16, BFLOAT16 or FLOAT.
ACLNN_API aclnnStatus aclnnForeachNormGetWorkspaceSize(const aclTensorList* x, const aclScalar* scalar,
                                                       const aclTensorList* out, uint64_t* workspaceSize,
                                                       aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnForeachNorm(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                       aclrtStream stream);

#ifdef __cplusplus
}
#endif
