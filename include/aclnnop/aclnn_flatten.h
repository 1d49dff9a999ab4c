// Copies a tensor into a matrix.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out holds the elements of self in row-major order. Its rows are the axes before axis, and its columns the others.
///
/// self: BOOL, any integer type of 8 to 64 bits, FLOAT16, BFLOAT16 or FLOAT.
/// axis: from 0, which gives one row, to the rank, which gives one column. Negative values count from the back.
/// out: rank 2, with the dtype of self.
ACLNN_API aclnnStatus aclnnFlattenGetWorkspaceSize(const aclTensor* self, int64_t axis, aclTensor* out,
                                                   uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnFlatten(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                   aclrtStream stream);

#ifdef __cplusplus
}
#endif
