// Subtraction from a scalar.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out = other - alpha * self. Integers wrap, and need a whole alpha.
///
/// self, out: of one shape; INT8, UINT8, INT16, INT32, INT64, FLOAT16, BFLOAT16, FLOAT, DOUBLE, COMPLEX64 or
/// COMPLEX128.
ACLNN_API aclnnStatus aclnnRsubsGetWorkspaceSize(const aclTensor* self, const aclScalar* other, const aclScalar* alpha,
                                                 aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnRsubs(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif
