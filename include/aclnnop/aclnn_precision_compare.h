// Whether two tensors are equal.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out = 0 if every pair is equal, else 503. A pair is equal if its bits are, or if both are zero: +0 equals -0, and a
/// NaN equals its own copy. There is no tolerance; aclnnPrecisionReport has one.
///
/// golden, realdata: FLOAT16, BFLOAT16 or FLOAT, of one dtype and shape. A strided one is copied to the workspace.
/// out: UINT32 of rank 0. Empty inputs leave it alone.
ACLNN_API aclnnStatus aclnnPrecisionCompareGetWorkspaceSize(const aclTensor* golden, const aclTensor* realdata,
                                                            aclTensor* out, uint64_t* workspaceSize,
                                                            aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnPrecisionCompare(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                            aclrtStream stream);

#ifdef __cplusplus
}
#endif
