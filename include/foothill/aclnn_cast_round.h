// f32 to a 16-bit float, with a choice of rounding.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// roundMode: 0 to nearest, ties to even; 1 toward zero; 2 down; 3 up; 4 to nearest, ties away from zero; 5 to odd.
/// Subnormals are kept, and overflow follows IEEE 754: infinity only where the mode rounds away from zero.
/// NaN stays NaN, with one exception: mode 1 to BFLOAT16 is exactly the upper 16 bits of every pattern.
///
/// self: FLOAT. out: FLOAT16 or BFLOAT16, of the same shape.
ACLNN_API aclnnStatus aclnnCastRoundGetWorkspaceSize(const aclTensor* self, int64_t roundMode, aclTensor* out,
                                                     uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnCastRound(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                     aclrtStream stream);

#ifdef __cplusplus
}
#endif
