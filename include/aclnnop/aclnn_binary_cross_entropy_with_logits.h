// Cross entropy of two classes, from logits.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// loss = -weight * (posWeight * target * ln(s) + (1 - target) * ln(1 - s)), where s = sigmoid(self). Large logits
/// lose no digits.
///
/// self, target: of one shape. weightOptional, posWeightOptional: broadcast to it, or null for 1.
/// reduction: 0 stores each loss in out; 1 and 2 store their mean and their sum, in an out of shape [] or [1], and copy
/// a strided or broadcast input to the workspace. The mean of none is NaN.
/// All: FLOAT16, BFLOAT16 or FLOAT.
ACLNN_API aclnnStatus aclnnBinaryCrossEntropyWithLogitsGetWorkspaceSize(
    const aclTensor* self, const aclTensor* target, const aclTensor* weightOptional, const aclTensor* posWeightOptional,
    int64_t reduction, aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnBinaryCrossEntropyWithLogits(void* workspace, uint64_t workspaceSize,
                                                        aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif
