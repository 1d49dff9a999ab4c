// Writes slices along an axis.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// selfRef[a..., index[i], b...] = source[a..., i, b...], where the index runs along dim. No other slice is touched,
/// and the last of equal indices wins. An index out of range, or negative, fails the stream with 507035 and leaves
/// selfRef as it was.
///
/// selfRef: BOOL, INT8, UINT8, INT16, INT32, UINT32, INT64, UINT64, FLOAT16, BFLOAT16, FLOAT, DOUBLE, COMPLEX64 or
/// COMPLEX128.
/// dim: negative values count from the back. index: INT32 or INT64, of rank 1. In any tensor, rank 0 counts as [1].
/// source: the dtype of selfRef, and its shape with the number of indices along dim.
ACLNN_API aclnnStatus aclnnInplaceIndexCopyGetWorkspaceSize(aclTensor* selfRef, int64_t dim, const aclTensor* index,
                                                            const aclTensor* source, uint64_t* workspaceSize,
                                                            aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnInplaceIndexCopy(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                            aclrtStream stream);

#ifdef __cplusplus
}
#endif
