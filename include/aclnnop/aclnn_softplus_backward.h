// The gradient of aclnnSoftplus.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// gradInput = gradOutput * sigmoid(beta * self), or gradOutput where beta * self > threshold.
///
/// gradOutput and self broadcast to gradInput. All: FLOAT16, BFLOAT16, FLOAT or DOUBLE; self may also be BOOL,
/// INT8, UINT8, INT16, INT32 or INT64.
ACLNN_API aclnnStatus aclnnSoftplusBackwardGetWorkspaceSize(const aclTensor* gradOutput, const aclTensor* self,
                                                            const aclScalar* beta, const aclScalar* threshold,
                                                            aclTensor* gradInput, uint64_t* workspaceSize,
                                                            aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnSoftplusBackward(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                            aclrtStream stream);

#ifdef __cplusplus
}
#endif
