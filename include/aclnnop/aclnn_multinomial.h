// Random choices by weight.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Each row of out gets numsamples indices into that row of self, drawn in proportion to its weights.
/// self: floats, [categories] or [rows, categories]. out: INT64, [numsamples] or [rows, numsamples].
/// A weight that is negative or not finite fails the stream. So does a row with no positive weight or, without
/// replacement, fewer than numsamples. See aclnn_uniform.h for seed and offset.
ACLNN_API aclnnStatus aclnnMultinomialGetWorkspaceSize(const aclTensor* self, int64_t numsamples, bool replacement,
                                                       int64_t seed, int64_t offset, aclTensor* out,
                                                       uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnMultinomial(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                       aclrtStream stream);

#ifdef __cplusplus
}
#endif
