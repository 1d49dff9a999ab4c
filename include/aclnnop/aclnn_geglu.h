// GELU as a gate.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// outGelu = gelu(one half of self along dim), the first if activateLeft, and out = outGelu * the other half.
///
/// self: FLOAT16, BFLOAT16 or FLOAT, of an even size along dim. approximate: 0 for the erf form, 1 for tanh.
/// out, outGelu: the dtype of self and the shape of a half.
ACLNN_API aclnnStatus aclnnGeGluV3GetWorkspaceSize(const aclTensor* self, int64_t dim, int64_t approximate,
                                                   bool activateLeft, aclTensor* out, aclTensor* outGelu,
                                                   uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnGeGluV3(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                   aclrtStream stream);

#ifdef __cplusplus
}
#endif
