// Cross entropy between probabilities of two classes.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// loss = -weight * (target * ln(self) + (1 - target) * ln(1 - self)), with each logarithm at least -100. It is NaN
/// where self is outside [0, 1].
///
/// self, target: of one shape. weight: broadcasts to it, or null for 1.
/// reduction: 0 stores each loss in out; 1 and 2 store their mean and their sum, in an out of shape [] or [1], and copy
/// a strided or broadcast input to the workspace. The mean of none is NaN.
/// All: FLOAT16, BFLOAT16 or FLOAT.
ACLNN_API aclnnStatus aclnnBinaryCrossEntropyGetWorkspaceSize(const aclTensor* self, const aclTensor* target,
                                                              const aclTensor* weight, int64_t reduction,
                                                              aclTensor* out, uint64_t* workspaceSize,
                                                              aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnBinaryCrossEntropy(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                              aclrtStream stream);

#ifdef __cplusplus
}
#endif
