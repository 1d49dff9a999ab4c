// The gradients of normalisation over the last axes.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// With unit = (input - mean) * rstd and g = gradOut * weight,
/// gradInputOut = (g - average(g) - unit * average(g * unit)) * rstd, averaged over the last axes.
/// gradWeightOut = sum(gradOut * unit) and gradBiasOut = sum(gradOut), over the other axes.
///
/// All tensors: FLOAT16, BFLOAT16 or FLOAT, and gradOut has the dtype of input. normalizedShape: the sizes of the last
/// axes. gradOut, gradInputOut: the shape of input; they may be the same. mean, rstd: from aclnnLayerNorm, in either of
/// its shapes. weightOptional, biasOptional, gradWeightOut, gradBiasOut: normalizedShape. A null weight is 1, and the
/// bias is never read.
/// outputMask: three flags, for the three outputs. One whose flag is false is not written, and may be null.
ACLNN_API aclnnStatus aclnnLayerNormBackwardGetWorkspaceSize(const aclTensor* gradOut, const aclTensor* input,
                                                             const aclIntArray* normalizedShape, const aclTensor* mean,
                                                             const aclTensor* rstd, const aclTensor* weightOptional,
                                                             const aclTensor* biasOptional,
                                                             const aclBoolArray* outputMask, aclTensor* gradInputOut,
                                                             aclTensor* gradWeightOut, aclTensor* gradBiasOut,
                                                             uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnLayerNormBackward(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                             aclrtStream stream);

#ifdef __cplusplus
}
#endif
