// Fills slices along an axis.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// selfRef[a..., index[i], b...] = value, converted as by aclnnCast, where the index runs along dim. A value outside
/// the range of an integer dtype is refused.
///
/// selfRef: BOOL, INT32, INT64, FLOAT16, BFLOAT16 or FLOAT. Rank 0 counts as [1].
/// dim, index: negative values count from the back. An index out of range is refused in phase 1.
ACLNN_API aclnnStatus aclnnInplaceIndexFillTensorGetWorkspaceSize(aclTensor* selfRef, int64_t dim,
                                                                  const aclIntArray* index, const aclScalar* value,
                                                                  uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnInplaceIndexFillTensor(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                                  aclrtStream stream);

#ifdef __cplusplus
}
#endif
