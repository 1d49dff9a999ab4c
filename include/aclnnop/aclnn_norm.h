// Vector norms over axes.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out = (the sum over dim of |self|^p)^(1/p). p = 0 counts the elements that are not zero, p = inf gives the largest
/// magnitude and p = -inf the smallest.
///
/// self, out: FLOAT16, BFLOAT16 or FLOAT. pScalar: any real number but NaN.
/// dim: distinct axes, negative ones counting from the back; none means all.
/// out: the shape of self without those axes, or with 1 in their place if keepdim. [1] may stand for rank 0.
ACLNN_API aclnnStatus aclnnNormGetWorkspaceSize(const aclTensor* self, const aclScalar* pScalar, const aclIntArray* dim,
                                                bool keepdim, aclTensor* out, uint64_t* workspaceSize,
                                                aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnNorm(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif
