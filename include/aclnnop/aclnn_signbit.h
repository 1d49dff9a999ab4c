// Test of the sign bit.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out = the sign bit of self is set, as it is for -0.0 and never for an unsigned number.
///
/// self: BOOL, any 8- to 64-bit integer, FLOAT16, BFLOAT16, FLOAT or DOUBLE. out: the same shape, of any of
/// those dtypes or a complex one.
ACLNN_API aclnnStatus aclnnSignbitGetWorkspaceSize(const aclTensor* self, aclTensor* out, uint64_t* workspaceSize,
                                                   aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnSignbit(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                   aclrtStream stream);

#ifdef __cplusplus
}
#endif
