// Normalisation of each channel over a batch.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// output = (input - mean) * invstd * weight + bias, where invstd = 1 / sqrt(variance + eps).
///
/// In training, the mean and the biased variance are each channel's own. runningMean and runningVar, unless null, each
/// become (1 - momentum) times itself plus momentum times the mean or the unbiased variance, which is 0 for a single
/// value. Over no elements they are left alone, the mean is 0 and the variance is NaN.
/// In inference, runningMean and runningVar are the mean and the variance. They are required, and only read.
///
/// All tensors: FLOAT16, BFLOAT16 or FLOAT. input, output: [N, C, ...]; output may be input. The others: [C].
/// weight, bias: null for 1 and 0. eps: 0 or more.
/// saveMean, saveInvstd: receive the mean and the variance that were used. Despite its name, saveInvstd holds the
/// variance itself, as on an Atlas A2 or A3. They may be null, and in inference empty.
///
/// Formats ND, NC, NCL, NCHW and NCDHW mean the same, and strides are free. Others, such as NHWC, are refused: describe
/// channels-last data by its strides.
ACLNN_API aclnnStatus aclnnBatchNormGetWorkspaceSize(const aclTensor* input, const aclTensor* weight,
                                                     const aclTensor* bias, aclTensor* runningMean,
                                                     aclTensor* runningVar, bool training, double momentum, double eps,
                                                     aclTensor* output, aclTensor* saveMean, aclTensor* saveInvstd,
                                                     uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnBatchNorm(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                     aclrtStream stream);

#ifdef __cplusplus
}
#endif
