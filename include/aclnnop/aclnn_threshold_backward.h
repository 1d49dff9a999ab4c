// The gradient of aclnnThreshold and, with a threshold of 0, of aclnnRelu.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out = self <= threshold ? 0 : gradOutput.
///
/// gradOutput and self broadcast to out. All: INT8, UINT8, INT32, INT64, FLOAT16, BFLOAT16 or FLOAT.
ACLNN_API aclnnStatus aclnnThresholdBackwardGetWorkspaceSize(const aclTensor* gradOutput, const aclTensor* self,
                                                             const aclScalar* threshold, aclTensor* out,
                                                             uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnThresholdBackward(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                             aclrtStream stream);

#ifdef __cplusplus
}
#endif
