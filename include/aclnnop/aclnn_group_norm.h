// Normalisation over groups of channels.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out = (self - mean) * rstd * gamma + beta, where rstd = 1 / sqrt(variance + eps), and the mean and the biased
/// variance are taken over each sample's `group` runs of channels. Over no elements the mean is 0 and rstd is NaN.
///
/// All tensors: FLOAT16, BFLOAT16 or FLOAT. self, out: [N, C, ...], where the rest holds HxW elements; out may be self.
/// gamma, beta: [C], or null for 1 and 0. group: divides C. eps: 0 or more.
/// meanOut, rstdOut: [N, group].
/// Formats are as for aclnnBatchNorm.
ACLNN_API aclnnStatus aclnnGroupNormGetWorkspaceSize(const aclTensor* self, const aclTensor* gamma,
                                                     const aclTensor* beta, int64_t N, int64_t C, int64_t HxW,
                                                     int64_t group, double eps, aclTensor* out, aclTensor* meanOut,
                                                     aclTensor* rstdOut, uint64_t* workspaceSize,
                                                     aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnGroupNorm(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                     aclrtStream stream);

#ifdef __cplusplus
}
#endif
