// Two-dimensional max pooling.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The largest element of each window, or NaN if it holds one. Padding never wins; a window that misses self altogether
/// gives -inf, or the lowest integer.
///
/// self is [N, C, H, W] or [C, H, W]. Along H and W, out has (size + both paddings - span) / stride + 1 elements,
/// rounded down, or up if ceilMode is set; a last window that would then start past the end of self is dropped. span is
/// dilation * (kernel - 1) + 1, and the two paddings of an axis add up to at most that. Both have the same dtype:
/// FLOAT16, BFLOAT16, FLOAT, INT8, UINT8, INT16, UINT16, INT32 or INT64.
///
/// autoPad must be 0. Empty strides and dilations mean 1, and empty pads 0. pads may also be
/// [top, left, bottom, right], and dilations four ones.
/// Lists hold a value for each spatial axis, or one for all; no value exceeds 2^31 - 1.
/// Formats ND, NCL, NCHW and NCDHW mean the same, and strides are free. Others, such as NHWC, are refused: describe
/// channels-last data by its strides.
ACLNN_API aclnnStatus aclnnMaxPoolGetWorkspaceSize(const aclTensor* self, const aclIntArray* kernelShape,
                                                   const aclIntArray* strides, const int64_t autoPad,
                                                   const aclIntArray* pads, const aclIntArray* dilations,
                                                   const int64_t ceilMode, aclTensor* out, uint64_t* workspaceSize,
                                                   aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnMaxPool(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                   aclrtStream stream);

#ifdef __cplusplus
}
#endif
