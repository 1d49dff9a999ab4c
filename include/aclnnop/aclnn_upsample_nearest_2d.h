// Scales images by the nearest neighbour.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out[n, c, y, x] = self[n, c, floor(y * H / OH), floor(x * W / OW)], with the positions computed exactly.
///
/// self: [N, C, H, W], or [N, H, W, C] if its format is NHWC, with H and W at least 1. UINT8, FLOAT16, BFLOAT16, FLOAT
/// or DOUBLE.
/// Any other order of axes is refused, as is a format of out that contradicts that of self.
/// outputSize: OH and OW, each 1 or more; they may be smaller than H and W.
/// out: the dtype of self, and its shape with OH and OW.
ACLNN_API aclnnStatus aclnnUpsampleNearest2dGetWorkspaceSize(const aclTensor* self, const aclIntArray* outputSize,
                                                             aclTensor* out, uint64_t* workspaceSize,
                                                             aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnUpsampleNearest2d(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                             aclrtStream stream);

#ifdef __cplusplus
}
#endif
