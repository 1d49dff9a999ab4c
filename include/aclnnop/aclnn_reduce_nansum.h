// Sums over axes that skip NaN.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out = the sum over dim of self, converted to dtype, with NaN taken as 0. Integers wrap.
///
/// self, out: BOOL, INT8, UINT8, INT16, INT32, INT64, FLOAT16, BFLOAT16 or FLOAT.
/// dtype: the dtype of out; not BOOL if self holds floats.
/// dim: distinct axes, negative ones counting from the back; none means all.
/// out: the shape of self without those axes, or with 1 in their place if keepDim. [1] may stand for rank 0.
ACLNN_API aclnnStatus aclnnReduceNansumGetWorkspaceSize(const aclTensor* self, const aclIntArray* dim, bool keepDim,
                                                        aclDataType dtype, aclTensor* out, uint64_t* workspaceSize,
                                                        aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnReduceNansum(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                        aclrtStream stream);

#ifdef __cplusplus
}
#endif
