// Cross entropy against soft labels, with its gradient.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Over the last axis, loss = -sum(labels * log_softmax(features)) and backprop = softmax(features) - labels. A class
/// with a feature of -inf and a label of 0 adds nothing to the loss.
///
/// All tensors: FLOAT16, BFLOAT16 or FLOAT. features, backprop: [..., C]. labels: broadcasts to features.
/// loss: [...] or [..., 1].
ACLNN_API aclnnStatus aclnnSoftmaxCrossEntropyWithLogitsGetWorkspaceSize(const aclTensor* features, aclTensor* labels,
                                                                         aclTensor* loss, aclTensor* backprop,
                                                                         uint64_t* workspaceSize,
                                                                         aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnSoftmaxCrossEntropyWithLogits(void* workspace, uint64_t workspaceSize,
                                                         aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif
