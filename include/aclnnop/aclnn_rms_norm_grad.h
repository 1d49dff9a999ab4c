// The gradients of normalisation by the root mean square.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// With unit = x * rstd and g = dy * gamma, dxOut = (g - unit * average(g * unit)) * rstd, averaged over the last axes,
/// and dgammaOut = sum(dy * unit), over the other axes.
///
/// dy, x, gamma, dxOut: FLOAT16, BFLOAT16 or FLOAT, and dy has the dtype of x. rstd, dgammaOut: FLOAT.
/// dy, dxOut: the shape of x; they may be the same. gamma, dgammaOut: the sizes of the last axes.
/// rstd: the shape of x without those axes, give or take axes of size 1.
ACLNN_API aclnnStatus aclnnRmsNormGradGetWorkspaceSize(const aclTensor* dy, const aclTensor* x, const aclTensor* rstd,
                                                       const aclTensor* gamma, const aclTensor* dxOut,
                                                       const aclTensor* dgammaOut, uint64_t* workspaceSize,
                                                       aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnRmsNormGrad(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                       aclrtStream stream);

#ifdef __cplusplus
}
#endif
