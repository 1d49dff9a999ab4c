// The position of the maximum along an axis.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out = the index of the first maximum of self along dim. NaN counts as larger than every number.
///
/// self: INT8, UINT8, INT16, INT32, INT64, FLOAT16, BFLOAT16, FLOAT or DOUBLE, not empty along dim.
/// out: INT32 or INT64; the shape of self without dim, or with 1 in its place if keepdim. [1] may stand for rank 0.
ACLNN_API aclnnStatus aclnnArgMaxGetWorkspaceSize(const aclTensor* self, int64_t dim, bool keepdim, aclTensor* out,
                                                  uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnArgMax(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif
