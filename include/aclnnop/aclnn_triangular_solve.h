// Linear systems with a triangular matrix.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Solves A xOut = self, or with `transpose` the same for A transposed (not conjugated). Only the upper or the lower
/// triangle of A counts, as `upper` says, and with `unitriangular` its diagonal counts as ones. A zero on the diagonal
/// gives infinities or NaN. mOut receives a copy of all of A.
///
/// self is [..., M, K] and A is [..., M, M]. Their leading axes broadcast together, and lead the shapes of xOut,
/// [..., M, K], and mOut, [..., M, M]. All are FLOAT, DOUBLE, COMPLEX64 or COMPLEX128, alike. xOut may be self.
ACLNN_API aclnnStatus aclnnTriangularSolveGetWorkspaceSize(const aclTensor* self, const aclTensor* A, bool upper,
                                                           bool transpose, bool unitriangular, aclTensor* xOut,
                                                           aclTensor* mOut, uint64_t* workspaceSize,
                                                           aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnTriangularSolve(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                           aclrtStream stream);

#ifdef __cplusplus
}
#endif
