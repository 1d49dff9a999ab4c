// The Gaussian error linear unit, in either form.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// approximate 0: y = x / 2 * (1 + erf(x / sqrt(2))); 1: the tanh form of aclnnGelu. Within 4 ULP in f32.
///
/// x, y: of one shape; FLOAT16, BFLOAT16 or FLOAT.
ACLNN_API aclnnStatus aclnnGeluV2GetWorkspaceSize(const aclTensor* x, int64_t approximate, aclTensor* y,
                                                  uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnGeluV2(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif
