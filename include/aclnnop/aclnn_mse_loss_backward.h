// The gradient of aclnnMseLoss.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out = gradOutput * 2 * (self - target), divided by the number of elements if reduction is 1.
///
/// self, target: broadcast together, to the shape of out.
/// gradOutput: broadcasts to out, or has shape [1] if reduction is 1 (mean) or 2 (sum).
/// All: FLOAT16, BFLOAT16 or FLOAT.
ACLNN_API aclnnStatus aclnnMseLossBackwardGetWorkspaceSize(const aclTensor* gradOutput, const aclTensor* self,
                                                           const aclTensor* target, int64_t reduction, aclTensor* out,
                                                           uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnMseLossBackward(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                           aclrtStream stream);

#ifdef __cplusplus
}
#endif
