// The gradient of two-dimensional average pooling.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Adds each element of gradOutput, divided as aclnnAvgPool2d divides its window, to every element of that window.
/// Elements in no window are 0.
///
/// self, the attributes and the formats are as for aclnnAvgPool2d, and gradOutput has the shape of its result. self is
/// never read. gradInput: the shape of self. All have the same dtype: FLOAT16, BFLOAT16 or FLOAT.
/// Long sums are kept in f64.
ACLNN_API aclnnStatus aclnnAvgPool2dBackwardGetWorkspaceSize(const aclTensor* gradOutput, const aclTensor* self,
                                                             const aclIntArray* kernelSize, const aclIntArray* stride,
                                                             const aclIntArray* padding, bool ceilMode,
                                                             bool countIncludePad, int64_t divisorOverride,
                                                             int8_t cubeMathType, aclTensor* gradInput,
                                                             uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnAvgPool2dBackward(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                             aclrtStream stream);

#ifdef __cplusplus
}
#endif
