// A matrix-vector product added to a vector.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out = beta * self + alpha * (mat times vec), in the promoted type of the three. With a beta of 0, self is not read.
/// mat: [m, k]. vec: [k]. out: [m], to which self broadcasts. BOOL (not out), integers and floats; integers wrap.
/// cubeMathType: 0 to 4, and without effect.
ACLNN_API aclnnStatus aclnnAddmvGetWorkspaceSize(const aclTensor* self, const aclTensor* mat, const aclTensor* vec,
                                                 const aclScalar* alpha, const aclScalar* beta, aclTensor* out,
                                                 int8_t cubeMathType, uint64_t* workspaceSize,
                                                 aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnAddmv(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif
