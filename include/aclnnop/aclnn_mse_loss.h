// The squared error.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// loss = (self - target)^2.
///
/// self, target: broadcast together.
/// reduction: 0 stores each loss in out; 1 and 2 store their mean and their sum, in an out of shape [] or [1], and copy
/// a strided or broadcast input to the workspace. The mean of none is NaN.
/// All: FLOAT16, BFLOAT16 or FLOAT.
ACLNN_API aclnnStatus aclnnMseLossGetWorkspaceSize(const aclTensor* self, const aclTensor* target, int64_t reduction,
                                                   aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnMseLoss(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                   aclrtStream stream);

#ifdef __cplusplus
}
#endif
