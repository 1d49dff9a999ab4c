// Running products along an axis.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out[i] = input[0] * ... * input[i] along dim, with input converted to dtype. Floats multiply in f64; integers wrap.
///
/// input, out: any integer type of 8 to 64 bits, FLOAT16, BFLOAT16, FLOAT or DOUBLE, of one shape.
/// dim: an integer; negative values count from the back. out may be input.
/// dtype: the dtype of out; ACL_DT_UNDEFINED stands for that of input.
ACLNN_API aclnnStatus aclnnCumprodGetWorkspaceSize(const aclTensor* input, const aclScalar* dim, aclDataType dtype,
                                                   aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnCumprod(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                   aclrtStream stream);

#ifdef __cplusplus
}
#endif
