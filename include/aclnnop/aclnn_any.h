// Whether some element is true.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out = whether some element of self over dim is not 0. NaN counts as true. Over no elements the result is false.
///
/// self: BOOL, INT8, UINT8, INT16, INT32, INT64, FLOAT16, BFLOAT16, FLOAT or DOUBLE. out: BOOL or UINT8.
/// dim: distinct axes, negative ones counting from the back; none means all.
/// out: the shape of self without those axes, or with 1 in their place if keepdim. [1] may stand for rank 0.
ACLNN_API aclnnStatus aclnnAnyGetWorkspaceSize(const aclTensor* self, const aclIntArray* dim, bool keepdim,
                                               aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnAny(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif
