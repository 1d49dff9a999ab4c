// Two-dimensional average pooling to a given size.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The mean of each window. Along an axis of `size` elements, window i of n runs from floor(i * size / n) up to, but
/// not including, ceil((i + 1) * size / n).
///
/// self: [N, C, H, W] or [C, H, W], with H * W from 1 to 2^31 - 1. outputSize: H and W of out, or one value for both,
/// from 0 to 2^31 - 1. self and out have the same dtype: FLOAT16, BFLOAT16 or FLOAT. Long sums are kept in f64.
///
/// Formats ND, NCL, NCHW and NCDHW mean the same, and strides are free. Others, such as NHWC, are refused: describe
/// channels-last data by its strides.
ACLNN_API aclnnStatus aclnnAdaptiveAvgPool2dGetWorkspaceSize(const aclTensor* self, const aclIntArray* outputSize,
                                                             aclTensor* out, uint64_t* workspaceSize,
                                                             aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnAdaptiveAvgPool2d(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                             aclrtStream stream);

#ifdef __cplusplus
}
#endif
