// The gradients of scaled dot-product attention.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// From dy, the gradient of aclnnFlashAttentionScore's attentionOut, computes dq, dk and dv, which have the shapes and
/// the dtype of query, keyIn and value. It takes the arguments of that call, with the same limits, and pseShift for
/// realShift. softmaxMax, softmaxSum and attentionIn are that call's outputs, and are required.
///
/// The weights are worked out again in f32, a block of keys at a time, so the workspace grows with Skv and not with
/// S * Skv.
///
/// softmaxIn and dpse are reserved, as on a device: they may be null, and are neither read nor written. So pseShift
/// gets no gradient.
ACLNN_API aclnnStatus aclnnFlashAttentionScoreGradGetWorkspaceSize(
    const aclTensor* query, const aclTensor* keyIn, const aclTensor* value, const aclTensor* dy,
    const aclTensor* pseShiftOptional, const aclTensor* dropMaskOptional, const aclTensor* paddingMaskOptional,
    const aclTensor* attenMaskOptional, const aclTensor* softmaxMaxOptional, const aclTensor* softmaxSumOptional,
    const aclTensor* softmaxInOptional, const aclTensor* attentionInOptional, const aclIntArray* prefixOptional,
    double scaleValue, double keepProb, int64_t preTokens, int64_t nextTokens, int64_t headNum, char* inputLayout,
    int64_t innerPrecise, int64_t sparseMode, const aclTensor* dqOut, const aclTensor* dkOut, const aclTensor* dvOut,
    const aclTensor* dpseOut, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnFlashAttentionScoreGrad(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                                   aclrtStream stream);

#ifdef __cplusplus
}
#endif
