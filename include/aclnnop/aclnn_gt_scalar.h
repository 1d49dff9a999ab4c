// Comparison with a scalar.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out = self > other, as 1 or 0. For a float tensor, other is first rounded to its dtype.
///
/// self: BOOL, any 8- to 64-bit integer, FLOAT16, BFLOAT16, FLOAT or DOUBLE. out: the same shape, of any dtype.
ACLNN_API aclnnStatus aclnnGtScalarGetWorkspaceSize(const aclTensor* self, const aclScalar* other, aclTensor* out,
                                                    uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnGtScalar(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                    aclrtStream stream);

#ifdef __cplusplus
}
#endif
