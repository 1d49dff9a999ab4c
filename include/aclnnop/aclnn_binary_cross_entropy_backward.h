// The gradient of aclnnBinaryCrossEntropy.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out = gradOutput * weight * (self - target) / max(self * (1 - self), 1e-12), divided by the number of elements if
/// reduction is 1.
///
/// self, target, out: of one shape. weightOptional: broadcasts to it, or null for 1.
/// gradOutput: broadcasts to out, or has shape [1] if reduction is 1 (mean) or 2 (sum).
/// All: FLOAT16, BFLOAT16 or FLOAT.
ACLNN_API aclnnStatus aclnnBinaryCrossEntropyBackwardGetWorkspaceSize(
    const aclTensor* gradOutput, const aclTensor* self, const aclTensor* target, const aclTensor* weightOptional,
    int64_t reduction, aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnBinaryCrossEntropyBackward(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                                      aclrtStream stream);

#ifdef __cplusplus
}
#endif
