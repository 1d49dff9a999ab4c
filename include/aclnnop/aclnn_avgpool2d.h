// Two-dimensional average pooling.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The sum of each window, divided by divisorOverride or, if that is 0, by the number of its elements. These include
/// padding if countIncludePad is set, but never what ceilMode adds beyond the padding.
///
/// self is [N, C, H, W] or [C, H, W]. Along H and W, out has (size + both paddings - span) / stride + 1 elements,
/// rounded down, or up if ceilMode is set; a last window that would then start past the end of self is dropped. span is
/// kernelSize, and each padding is at most half of it. Empty strides mean kernelSize. Both have the same dtype:
/// FLOAT16, BFLOAT16 or FLOAT. Sums are kept in f32, or f64 if long, whatever cubeMathType (0 to 4) permits.
///
/// Lists hold a value for each spatial axis, or one for all; no value exceeds 2^31 - 1.
/// Formats ND, NCL, NCHW and NCDHW mean the same, and strides are free. Others, such as NHWC, are refused: describe
/// channels-last data by its strides.
ACLNN_API aclnnStatus aclnnAvgPool2dGetWorkspaceSize(const aclTensor* self, const aclIntArray* kernelSize,
                                                     const aclIntArray* strides, const aclIntArray* paddings,
                                                     const bool ceilMode, const bool countIncludePad,
                                                     const int64_t divisorOverride, const int8_t cubeMathType,
                                                     aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnAvgPool2d(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                     aclrtStream stream);

#ifdef __cplusplus
}
#endif
