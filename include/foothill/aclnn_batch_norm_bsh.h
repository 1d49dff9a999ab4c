// Batch normalisation over the first axis, as Ascend C defines it.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// mean[s,h] and the biased variance[s,h] are taken over b, and
/// out[b,s,h] = gamma[b] * (x[b,s,h] - mean[s,h]) / sqrt(variance[s,h] + eps) + beta[b].
/// Unlike PyTorch's, gamma and beta follow the reduced axis. A mean far from zero costs no accuracy.
///
/// All tensors have one dtype: FLOAT16, BFLOAT16 or FLOAT. Strided ones go via the workspace.
/// x, out: [B, S, H]; out may be x. gamma, beta: [B]. meanOut, varianceOut: [S, H]. eps: 0 or more.
/// Over no elements the mean is 0 and the variance is NaN.
ACLNN_API aclnnStatus aclnnBatchNormBshGetWorkspaceSize(const aclTensor* x, const aclTensor* gamma,
                                                        const aclTensor* beta, double eps, aclTensor* out,
                                                        aclTensor* meanOut, aclTensor* varianceOut,
                                                        uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnBatchNormBsh(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                        aclrtStream stream);

#ifdef __cplusplus
}
#endif
