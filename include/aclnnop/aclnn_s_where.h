// Choice between two tensors.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out = condition ? self : other.
///
/// condition: BOOL or UINT8.
/// self, other, out: BOOL, any 8- to 64-bit integer, FLOAT16, BFLOAT16, FLOAT, DOUBLE, COMPLEX64 or COMPLEX128.
/// out: the shape to which the three inputs broadcast.
ACLNN_API aclnnStatus aclnnSWhereGetWorkspaceSize(const aclTensor* condition, const aclTensor* self,
                                                  const aclTensor* other, aclTensor* out, uint64_t* workspaceSize,
                                                  aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnSWhere(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif
