// Joins tensors along an axis.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out = the tensors one after another along dim, each converted to the dtype of out.
///
/// tensors: one or more, of one rank from 1 to 8, whose shapes differ only along dim. Any of shape [0] is skipped.
/// BOOL, any integer type of 8 to 64 bits, FLOAT16, BFLOAT16, FLOAT, DOUBLE or COMPLEX64; they may differ.
/// dim: negative values count from the back.
/// out: one of the same dtypes, which can hold each tensor's: BOOL only for BOOL, and no integer for a complex number.
ACLNN_API aclnnStatus aclnnCatGetWorkspaceSize(const aclTensorList* tensors, int64_t dim, aclTensor* out,
                                               uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnCat(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif
