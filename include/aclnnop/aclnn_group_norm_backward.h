// The gradients of normalisation over groups of channels.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// With unit = (input - mean) * rstd and g = gradOut * gamma,
/// gradInput = (g - average(g) - unit * average(g * unit)) * rstd, averaged over each sample's `group` runs of
/// channels. gradGammaOut = sum(gradOut * unit) and gradBetaOut = sum(gradOut), over each channel.
///
/// All tensors: FLOAT16, BFLOAT16 or FLOAT, and gradOut has the dtype of input. gradOut, input, gradInput: [N, C, ...],
/// where the rest holds HxW elements, with formats as for aclnnBatchNorm; gradInput may be gradOut.
/// mean, rstd: from aclnnGroupNorm, in any shape of N * group elements.
/// gamma: [C], or null for 1. gradGammaOut, gradBetaOut: [C]. group: divides C.
/// outputMask: three flags, for the three outputs. One whose flag is false is not written, and may be null.
ACLNN_API aclnnStatus aclnnGroupNormBackwardGetWorkspaceSize(const aclTensor* gradOut, const aclTensor* input,
                                                             const aclTensor* mean, const aclTensor* rstd,
                                                             const aclTensor* gamma, int64_t N, int64_t C, int64_t HxW,
                                                             int64_t group, const aclBoolArray* outputMask,
                                                             aclTensor* gradInput, aclTensor* gradGammaOut,
                                                             aclTensor* gradBetaOut, uint64_t* workspaceSize,
                                                             aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnGroupNormBackward(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                             aclrtStream stream);

#ifdef __cplusplus
}
#endif
