// Picks slices along an axis by a list of indices.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out[a..., i, b...] = self[a..., index[i], b...], where the index runs along dim. An index out of range, or negative,
/// fails the stream with 507035.
///
/// self: BOOL, any integer type of 8 to 64 bits, FLOAT16, BFLOAT16, FLOAT, DOUBLE, COMPLEX64 or COMPLEX128.
/// dim: negative values count from the back. index: INT32 or INT64, of rank 1. In any tensor, rank 0 counts as [1].
/// out: the dtype of self, and its shape with the number of indices along dim.
ACLNN_API aclnnStatus aclnnIndexSelectGetWorkspaceSize(const aclTensor* self, int64_t dim, const aclTensor* index,
                                                       aclTensor* out, uint64_t* workspaceSize,
                                                       aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnIndexSelect(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                       aclrtStream stream);

#ifdef __cplusplus
}
#endif
