// The gradients of batch normalisation.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// With invstd = 1 / sqrt(variance + eps), unit = (input - mean) * invstd, and sums and averages over each channel:
/// gradWeight = sum(gradOut * unit) and gradBias = sum(gradOut).
///
/// In training, the mean is saveMean and the variance is saveInvstd, both from aclnnBatchNorm, and
/// gradInput = (gradOut - average(gradOut) - unit * average(gradOut * unit)) * invstd * weight. Where variance + eps is
/// infinite, or below the normal numbers of saveInvstd's dtype, the variance is measured again from input.
/// In inference, they are runningMean and runningVar, and gradInput = gradOut * invstd * weight.
/// The pair of statistics that is not used may be null.
///
/// All tensors: FLOAT16, BFLOAT16 or FLOAT, and gradOut has the dtype of input. gradOut, input, gradInput: [N, C, ...],
/// with formats as for aclnnBatchNorm; gradInput may be gradOut. The others: [C]. weight: null for 1. eps: 0 or more.
/// outputMask: three flags, for the three outputs. One whose flag is false is not written, and may be null.
ACLNN_API aclnnStatus aclnnBatchNormBackwardGetWorkspaceSize(const aclTensor* gradOut, const aclTensor* input,
                                                             const aclTensor* weight, const aclTensor* runningMean,
                                                             const aclTensor* runningVar, const aclTensor* saveMean,
                                                             const aclTensor* saveInvstd, bool training, double eps,
                                                             const aclBoolArray* outputMask, aclTensor* gradInput,
                                                             aclTensor* gradWeight, aclTensor* gradBias,
                                                             uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnBatchNormBackward(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                             aclrtStream stream);

#ifdef __cplusplus
}
#endif
