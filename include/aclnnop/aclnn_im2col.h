// The windows of an image as the columns of a matrix.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out[n, (c * KH + i) * KW + j, y * OW + x] = self[n, c, y * stride[0] + i * dilation[0] - padding[0],
/// x * stride[1] + j * dilation[1] - padding[1]], or 0 outside self.
///
/// self is [N, C, H, W] and out [N, C * KH * KW, OH * OW]; both may lack N. OH is
/// floor((H + 2 * padding[0] - dilation[0] * (KH - 1) - 1) / stride[0]) + 1, and OW likewise.
/// Both have the same dtype: BOOL, or any integer, float or complex type of whole bytes but FLOAT8 and COMPLEX32.
///
/// Lists hold a value for each spatial axis, or one for all; no value exceeds 2^31 - 1.
/// Formats ND, NCL, NCHW and NCDHW mean the same, and strides are free. Others, such as NHWC, are refused: describe
/// channels-last data by its strides.
ACLNN_API aclnnStatus aclnnIm2colGetWorkspaceSize(const aclTensor* self, const aclIntArray* kernelSize,
                                                  const aclIntArray* dilation, const aclIntArray* padding,
                                                  const aclIntArray* stride, const aclTensor* out,
                                                  uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnIm2col(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif
