// The negative log-likelihood.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// loss[i] = -weight[target[i]] * self[i, target[i]]. A sample whose target is ignoreIndex has no loss and no weight.
/// Any other target outside [0, C) fails the stream, and nothing is written.
///
/// self: [N, C], or [C] for one sample. weight: [C].
/// target: [N]; UINT8, INT32 or INT64.
/// reduction: 0 stores the N losses in out; 2 stores their sum, and 1 that sum divided by totalWeightOut.
/// totalWeightOut: the sum of the samples' weights; 0 if reduction is 0 and self has rank 2, as in PyTorch.
/// A tensor of one element may have shape [] or [1]. All but target: FLOAT16, BFLOAT16 or FLOAT.
ACLNN_API aclnnStatus aclnnNLLLossGetWorkspaceSize(const aclTensor* self, const aclTensor* target,
                                                   const aclTensor* weight, int64_t reduction, int64_t ignoreIndex,
                                                   aclTensor* out, aclTensor* totalWeightOut, uint64_t* workspaceSize,
                                                   aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnNLLLoss(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                   aclrtStream stream);

#ifdef __cplusplus
}
#endif
