// An outer product added to a matrix.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out[i][j] = beta * self[i][j] + alpha * vec1[i] * vec2[j], in the promoted type of the three. A null beta or alpha
/// is 1. With a beta of 0, self is not read. self broadcasts to out. BOOL, integers and floats; integers wrap.
ACLNN_API aclnnStatus aclnnAddrGetWorkspaceSize(const aclTensor* self, const aclTensor* vec1, const aclTensor* vec2,
                                                const aclScalar* betaOptional, const aclScalar* alphaOptional,
                                                aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnAddr(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif
