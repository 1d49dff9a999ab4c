// The real part.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out = the real part of self.
///
/// self: FLOAT16, BFLOAT16, FLOAT, COMPLEX64 or COMPLEX128. out: the same shape; FLOAT16, BFLOAT16, FLOAT or DOUBLE.
ACLNN_API aclnnStatus aclnnRealGetWorkspaceSize(const aclTensor* self, aclTensor* out, uint64_t* workspaceSize,
                                                aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnReal(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif
