// The QR decomposition.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// self = Q times R for each matrix [m, n], where Q has orthonormal columns and R is upper triangular, by Householder
/// reflections in 64 bits. The signs are LAPACK's. With k = min(m, n):
///
/// mode          Q          R
/// 0, reduced    [m, k]     [k, n]
/// 1, complete   [m, m]     [m, n]
/// 2, R alone    ignored    [k, n]
///
/// All have one dtype, a float or complex one, and the same leading axes.
ACLNN_API aclnnStatus aclnnLinalgQrGetWorkspaceSize(const aclTensor* self, int64_t mode, aclTensor* Q, aclTensor* R,
                                                    uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnLinalgQr(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                    aclrtStream stream);

#ifdef __cplusplus
}
#endif
