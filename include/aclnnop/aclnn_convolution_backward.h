// The gradients of a convolution, or of its transpose.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// From gradOutput, the gradient of aclnnConvolution's output, computes those of its input, weight and bias. input,
/// weight and the attributes are as described there, and gradOutput has the shape of that output.
///
/// outputMask holds three flags, for gradInput, gradWeight and gradBias. A gradient that is not wanted may be null, and
/// is left alone. gradInput and gradWeight have the shapes of input and weight, and gradBias is [Cout]. If gradBias is
/// wanted, biasSizes is [Cout] or null; otherwise it is ignored.
///
/// Each tensor is FLOAT16, BFLOAT16 or FLOAT, in any mix. Sums are formed as in aclnnMm, whatever cubeMathType (0 to 4)
/// permits.
ACLNN_API aclnnStatus aclnnConvolutionBackwardGetWorkspaceSize(
    const aclTensor* gradOutput, const aclTensor* input, const aclTensor* weight, const aclIntArray* biasSizes,
    const aclIntArray* stride, const aclIntArray* padding, const aclIntArray* dilation, bool transposed,
    const aclIntArray* outputPadding, int groups, const aclBoolArray* outputMask, int8_t cubeMathType,
    aclTensor* gradInput, aclTensor* gradWeight, aclTensor* gradBias, uint64_t* workspaceSize,
    aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnConvolutionBackward(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                               aclrtStream stream);

#ifdef __cplusplus
}
#endif
