// Pads the last axis with its mirror image.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Reflects self about its first and last columns: a b c d with padding (2, 1) gives c b a b c d c.
///
/// self: [C, W] or [N, C, W], with W at least 1. BOOL, any integer type of 8 to 64 bits, FLOAT16, BFLOAT16, FLOAT,
/// DOUBLE, COMPLEX64 or COMPLEX128.
/// padding: the widths before and after, each from 0 to W - 1.
/// out: the dtype of self, and its shape with the widths added to W.
ACLNN_API aclnnStatus aclnnReflectionPad1dGetWorkspaceSize(const aclTensor* self, const aclIntArray* padding,
                                                           aclTensor* out, uint64_t* workspaceSize,
                                                           aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnReflectionPad1d(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                           aclrtStream stream);

#ifdef __cplusplus
}
#endif
