// A residual addition and RmsNorm in one pass.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// xOut = x1 + x2; yOut and rstdOut are aclnnRmsNorm of that sum before it is rounded.
///
/// x1, x2, gamma, yOut, xOut: FLOAT16, BFLOAT16 or FLOAT. x2: broadcasts to x1. gamma: the shape of the last axes of
/// x1, which are normalised. epsilon: 0 or more. yOut, xOut: the shape of x1; each may be one of the addends. rstdOut:
/// FLOAT; the shape of x1 without those axes, or with 1 in their place. ggml leaves its outermost stride unset, so
/// with rank 4, dense inner axes and a single storage dim it is written densely if that stride cannot be real: if it is
/// negative, makes elements overlap or leads out of the allocation.
ACLNN_API aclnnStatus aclnnAddRmsNormGetWorkspaceSize(const aclTensor* x1, const aclTensor* x2, const aclTensor* gamma,
                                                      double epsilon, aclTensor* yOut, aclTensor* rstdOut,
                                                      aclTensor* xOut, uint64_t* workspaceSize,
                                                      aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnAddRmsNorm(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                      aclrtStream stream);

#ifdef __cplusplus
}
#endif
