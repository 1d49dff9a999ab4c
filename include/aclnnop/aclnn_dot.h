// The inner product of two vectors.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out = the sum of self[i] * tensor[i]. The 16-bit floats multiply in f32, floats are totalled in f64, and integers
/// wrap.
///
/// self, tensor, out: one of INT8, UINT8, INT32, FLOAT16, BFLOAT16, FLOAT or DOUBLE.
/// self, tensor: one shape, of rank 1 or 0. out: rank 0, or [1].
ACLNN_API aclnnStatus aclnnDotGetWorkspaceSize(const aclTensor* self, const aclTensor* tensor, aclTensor* out,
                                               uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnDot(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif
