// Normalisation by the root mean square.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// rstdOut = 1 / sqrt(mean(x^2) + epsilon) over the last axes, and yOut = x * rstdOut * gamma.
///
/// x, gamma, yOut: FLOAT16, BFLOAT16 or FLOAT. gamma: the shape of the axes to normalise. epsilon: 0 or more.
/// yOut: the shape of x; it may be x. rstdOut: FLOAT; the shape of x without those axes, or with 1 in their place.
ACLNN_API aclnnStatus aclnnRmsNormGetWorkspaceSize(const aclTensor* x, const aclTensor* gamma, double epsilon,
                                                   const aclTensor* yOut, const aclTensor* rstdOut,
                                                   uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnRmsNorm(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                   aclrtStream stream);

#ifdef __cplusplus
}
#endif
