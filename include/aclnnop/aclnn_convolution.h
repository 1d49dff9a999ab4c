// Convolution in one, two or three dimensions, and its transpose.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// output[n, o, p] = bias[o] + sum over the channels c of o's group and the taps k of
/// weight[o, c, k] * input[n, c, p * stride + k * dilation - padding], where that lies inside the input.
///
/// input is [N, Cin, ...] with 1 to 3 spatial axes, weight [Cout, Cin / groups, ...], bias [Cout] or null, and output
/// [N, Cout, ...] with floor((size + both paddings - span) / stride) + 1 along each axis; span = dilation * (K - 1)
/// + 1.
///
/// If `transposed`, input[n, c, p] * weight[c, o, k] is added to output[n, o, p * stride + k * dilation - padding].
/// weight is [Cin, Cout / groups, ...], and each axis of output has (size - 1) * stride + span - both paddings +
/// outputPadding. outputPadding is below the stride or the dilation; otherwise it is ignored, and may be null.
///
/// Each tensor is FLOAT16, BFLOAT16 or FLOAT, in any mix. Sums are formed as in aclnnMm, whatever cubeMathType (0 to 4)
/// permits. bias may also have the rank of output, as [1, Cout, 1, 1] does.
///
/// padding may also hold both sides of each axis in turn, as in [top, bottom, left, right].
/// Lists hold a value for each spatial axis, or one for all; no value exceeds 2^31 - 1.
/// Formats ND, NCL, NCHW and NCDHW mean the same, and strides are free. Others, such as NHWC, are refused: describe
/// channels-last data by its strides.
ACLNN_API aclnnStatus aclnnConvolutionGetWorkspaceSize(const aclTensor* input, const aclTensor* weight,
                                                       const aclTensor* bias, const aclIntArray* stride,
                                                       const aclIntArray* padding, const aclIntArray* dilation,
                                                       bool transposed, const aclIntArray* outputPadding,
                                                       const int64_t groups, aclTensor* output, int8_t cubeMathType,
                                                       uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnConvolution(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                       aclrtStream stream);

#ifdef __cplusplus
}
#endif
