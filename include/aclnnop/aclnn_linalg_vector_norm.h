// Vector norms over axes.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out = (the sum over dims of |x|^ord)^(1 / ord), where x is self converted to dtype. For ord 0 it is the number of
/// elements that are not 0, and for infinity and minus infinity the largest and the smallest |x|.
///
/// self, out: FLOAT16, BFLOAT16 or FLOAT. dtype: the dtype of out.
/// ord: any real number but NaN. If it is negative or infinite, no reduced axis may be empty.
/// dims: distinct axes, negative ones counting from the back; none means all.
/// out: the shape of self without those axes, or with 1 in their place if keepDims. [1] may stand for rank 0.
ACLNN_API aclnnStatus aclnnLinalgVectorNormGetWorkspaceSize(const aclTensor* self, const aclScalar* ord,
                                                            const aclIntArray* dims, bool keepDims, aclDataType dtype,
                                                            aclTensor* out, uint64_t* workspaceSize,
                                                            aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnLinalgVectorNorm(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                            aclrtStream stream);

#ifdef __cplusplus
}
#endif
