// Picks an element along an axis for each element of an index.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out[a..., i, b...] = self[a..., index[a..., i, b...], b...], where i runs along dim. A negative index counts from
/// the back, and one out of range fails the stream with 507035.
///
/// self: BOOL, any integer type of 8 to 64 bits, FLOAT16, BFLOAT16, FLOAT or DOUBLE. In all, rank 0 counts as [1].
/// dim: negative values count from the back.
/// index: INT32 or INT64. Unless it is empty, it has the rank of self and is no larger along any axis but dim.
/// out: the dtype of self and the shape of index.
ACLNN_API aclnnStatus aclnnGatherGetWorkspaceSize(const aclTensor* self, const int64_t dim, const aclTensor* index,
                                                  aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnGather(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif
