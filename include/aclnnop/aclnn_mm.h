// The product of two matrices.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out [m, n] = self [m, k] times mat2 [k, n].
///
/// Each tensor is FLOAT, FLOAT16 or BFLOAT16, in any mix, with any strides. Sums are formed in FLOAT, or wider where
/// that would overflow or drift, and rounded once. cubeMathType, from 0 to 4, lets a device lower the precision,
/// and changes nothing here.
ACLNN_API aclnnStatus aclnnMmGetWorkspaceSize(const aclTensor* self, const aclTensor* mat2, aclTensor* out,
                                              int8_t cubeMathType, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnMm(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif
