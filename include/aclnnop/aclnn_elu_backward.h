// The gradient of aclnnElu.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// gradInput = gradOutput * scale * (x > 0 ? 1 : alpha * inputScale * e^(inputScale * x)).
///
/// selfOrResult is x or, if isResult, what aclnnElu made of it; alpha must then be 0 or more.
/// gradOutput and selfOrResult broadcast to gradInput. All: FLOAT16, BFLOAT16 or FLOAT.
ACLNN_API aclnnStatus aclnnEluBackwardGetWorkspaceSize(const aclTensor* gradOutput, const aclScalar* alpha,
                                                       const aclScalar* scale, const aclScalar* inputScale,
                                                       bool isResult, const aclTensor* selfOrResult,
                                                       aclTensor* gradInput, uint64_t* workspaceSize,
                                                       aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnEluBackward(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                       aclrtStream stream);

#ifdef __cplusplus
}
#endif
