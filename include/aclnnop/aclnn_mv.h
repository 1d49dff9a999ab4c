// The product of a matrix and a vector.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out [m] = self [m, k] times vec [k].
///
/// Each tensor is FLOAT, FLOAT16 or BFLOAT16, in any mix, with any strides. Sums are formed in FLOAT, or wider where
/// that would overflow or drift, and rounded once. cubeMathType, from 0 to 4, lets a device lower the precision,
/// and changes nothing here.
ACLNN_API aclnnStatus aclnnMvGetWorkspaceSize(const aclTensor* self, const aclTensor* vec, aclTensor* out,
                                              int8_t cubeMathType, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnMv(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif
