// Joins tensors along a new axis.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out[a..., k, b...] = tensors[k][a..., b...], where k runs along dim.
///
/// tensors: one or more of the same shape, of rank 7 at most. Each is BOOL, any integer type of 8 to 64 bits, FLOAT16,
/// BFLOAT16, FLOAT, DOUBLE, COMPLEX64 or COMPLEX128, and is converted to the dtype of out.
/// dim: an axis of out. Negative values count from the back.
/// out: any of those dtypes, but only BOOL goes into BOOL and nothing complex into an integer.
ACLNN_API aclnnStatus aclnnStackGetWorkspaceSize(const aclTensorList* tensors, int64_t dim, aclTensor* out,
                                                 uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnStack(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif
