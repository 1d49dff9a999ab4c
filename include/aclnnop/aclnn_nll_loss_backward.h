// The gradient of aclnnNLLLoss.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out[i, target[i]] = -weight[target[i]] * gradOutput[i], divided by totalWeight if reduction is 1. The rest of out is
/// 0, as is the row of a sample whose target is ignoreIndex. Any other target outside [0, C) fails the stream, and
/// nothing is written.
///
/// self, out: [N, C], or [C] for one sample. Only the shape of self is used. weight: [C].
/// target: [N]; UINT8, INT32 or INT64.
/// gradOutput: [N] if reduction is 0, and otherwise one element, like totalWeight.
/// totalWeight: from aclnnNLLLoss. If it has overflowed to infinity, the weights are added up again.
/// A tensor of one element may have shape [] or [1]. All but target: FLOAT16, BFLOAT16 or FLOAT.
ACLNN_API aclnnStatus aclnnNLLLossBackwardGetWorkspaceSize(const aclTensor* gradOutput, const aclTensor* self,
                                                           const aclTensor* target, const aclTensor* weight,
                                                           int64_t reduction, int64_t ignoreIndex,
                                                           const aclTensor* totalWeight, aclTensor* out,
                                                           uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnNLLLossBackward(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                           aclrtStream stream);

#ifdef __cplusplus
}
#endif
