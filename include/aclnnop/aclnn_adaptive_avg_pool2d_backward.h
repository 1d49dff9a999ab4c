// The gradient of two-dimensional average pooling to a given size.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Shares each element of gradOutput equally among the elements of its window, as aclnnAdaptiveAvgPool2d defines it.
///
/// self: [N, C, H, W] or [C, H, W]; it is never read. out: the shape of self. gradOutput: that shape with any H and W.
/// H * W is from 1 to 2^31 - 1 in each. All have the same dtype: FLOAT16, BFLOAT16 or FLOAT.
/// Long sums are kept in f64. Formats are as for the forward operator.
ACLNN_API aclnnStatus aclnnAdaptiveAvgPool2dBackwardGetWorkspaceSize(const aclTensor* gradOutput, const aclTensor* self,
                                                                     aclTensor* out, uint64_t* workspaceSize,
                                                                     aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnAdaptiveAvgPool2dBackward(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                                     aclrtStream stream);

#ifdef __cplusplus
}
#endif
