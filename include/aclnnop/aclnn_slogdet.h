// The determinant, as a sign and a logarithm.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// For each square matrix of self, det = signOut * exp(logOut), by LU with partial pivoting in 64 bits.
/// A singular matrix, one with a pivot that is no larger than its rounding error, gives 0 and minus infinity.
/// The outputs have the shape of self without its last two axes.
/// FLOAT, DOUBLE, COMPLEX64 or COMPLEX128. signOut is complex if self is.
ACLNN_API aclnnStatus aclnnSlogdetGetWorkspaceSize(const aclTensor* self, aclTensor* signOut, aclTensor* logOut,
                                                   uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnSlogdet(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                   aclrtStream stream);

#ifdef __cplusplus
}
#endif
