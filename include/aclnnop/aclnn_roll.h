// Rotates along axes.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Moves the elements of x by shifts[i] positions along dims[i]; those that leave at one end come in at the other. With
/// no dims, the elements move in row-major order by the one shift, and strided tensors take workspace.
///
/// x: BOOL, INT8, UINT8, INT16, INT32, UINT32, INT64, FLOAT16, BFLOAT16, FLOAT or COMPLEX64.
/// shifts: of any sign and size. dims: negative ones count from the back, and an axis may come more than once.
/// out: the shape and dtype of x.
ACLNN_API aclnnStatus aclnnRollGetWorkspaceSize(const aclTensor* x, const aclIntArray* shifts, const aclIntArray* dims,
                                                aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnRoll(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif
