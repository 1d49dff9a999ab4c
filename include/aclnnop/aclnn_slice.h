// Copies a range of one axis.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out = the positions start, start + step, ... before end along dim. Negative bounds count from the back, and then
/// both are clamped to the axis.
///
/// self: rank 1 or more. BOOL, INT8, UINT8, INT32, INT64, FLOAT16, BFLOAT16 or FLOAT.
/// dim: negative values count from the back. step: 1 or more.
/// out: the dtype of self, and its shape with the number of positions along dim.
ACLNN_API aclnnStatus aclnnSliceGetWorkspaceSize(const aclTensor* self, int64_t dim, int64_t start, int64_t end,
                                                 int64_t step, aclTensor* out, uint64_t* workspaceSize,
                                                 aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnSlice(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif
