// Advanced indexing, as in NumPy and PyTorch.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out = self[indices[0], indices[1], ...]. The indices broadcast together, and their shape replaces the axes that they
/// take: in place if those are adjacent, and otherwise in front. An index out of range fails the stream with 507035.
///
/// self: BOOL, INT8, UINT8, INT16, INT32, INT64, FLOAT16, BFLOAT16, FLOAT, DOUBLE or COMPLEX64.
/// indices: for the leading axes of self, at least one of them an index or a mask.
/// - An INT32 or INT64 index takes one axis. Negative values count from the back.
/// - A BOOL mask of rank 1 or more takes as many axes, whose shape it has, and stands for the coordinates of its true
///   elements. The caller sizes out by their number; a mismatch fails the stream with 507035.
/// - A tensor of shape [0] and any dtype skips one axis, like a colon. It is an empty index instead if its dtype
///   allows, and if out is empty and has the shape that this gives.
/// out: the dtype of self.
ACLNN_API aclnnStatus aclnnIndexGetWorkspaceSize(const aclTensor* self, const aclTensorList* indices, aclTensor* out,
                                                 uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnIndex(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif
