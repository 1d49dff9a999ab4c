// Picks slices along an axis by a tensor of indices.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out[a..., i..., b...] = self[a..., index[i...], b...], where the index runs along dim. A negative index counts
/// from the back, and one out of range fails the stream with 507035.
///
/// self: BOOL, INT8, UINT8, INT16, INT32, INT64, FLOAT16, BFLOAT16, FLOAT, DOUBLE, COMPLEX64 or COMPLEX128. Rank 0
/// counts as [1].
/// dim: negative values count from the back. index: INT32 or INT64.
/// out: the dtype of self, and its shape with that of index in place of dim.
ACLNN_API aclnnStatus aclnnGatherV2GetWorkspaceSize(const aclTensor* self, int64_t dim, const aclTensor* index,
                                                    aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnGatherV2(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                    aclrtStream stream);

#ifdef __cplusplus
}
#endif
