// Linear interpolation between two tensors.
#pragma once

#include "aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out = start + weight * (end - start). The three tensors have one shape and one dtype, FLOAT16 or FLOAT, in which
/// the arithmetic is done. They may be strided, and `out` may be an input.
ACLNN_API aclnnStatus aclnnBlendGetWorkspaceSize(const aclTensor* start, const aclTensor* end, const aclScalar* weight,
                                                 aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnBlend(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif
