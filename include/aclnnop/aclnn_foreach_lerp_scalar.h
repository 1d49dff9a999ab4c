// Linear interpolation between the tensors of two lists.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out[i] = x1[i] + weight * (x2[i] - x1[i]). A weight of 1 gives exactly x2[i].
///
/// The lists have one length, at least 1, and at each position one dtype and, among inputs, one shape. out[i] has at
/// least as many elements, of which the first in row-major order are written. out may be an input list.
/// Tensors: FLOAT16, BFLOAT16, FLOAT or DOUBLE.
ACLNN_API aclnnStatus aclnnForeachLerpScalarGetWorkspaceSize(const aclTensorList* x1, const aclTensorList* x2,
                                                             const aclScalar* weight, aclTensorList* out,
                                                             uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnForeachLerpScalar(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                             aclrtStream stream);

#ifdef __cplusplus
}
#endif
