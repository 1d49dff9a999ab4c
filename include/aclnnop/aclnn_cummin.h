// Running minima along an axis, and their positions.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// valuesOut[i] = the smallest of self[0], ..., self[i] along dim, and indicesOut[i] = its position, the last among
/// equals. NaN beats any number.
///
/// self, valuesOut: BOOL, INT8, UINT8, INT16, INT32, INT64, FLOAT16, BFLOAT16, FLOAT or DOUBLE.
/// The values are converted to the dtype of valuesOut, which may be BOOL only if self is.
/// indicesOut: INT32 or INT64. All have one shape, and valuesOut may be self.
/// dim: negative values count from the back.
ACLNN_API aclnnStatus aclnnCumminGetWorkspaceSize(const aclTensor* self, int64_t dim, aclTensor* valuesOut,
                                                  aclTensor* indicesOut, uint64_t* workspaceSize,
                                                  aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnCummin(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif
