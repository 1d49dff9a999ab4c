// The logarithm of softmax along an axis.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out = self - log(the sum along dim of e^self). A row that holds NaN or +inf, or only -inf, gives NaN.
///
/// self, out: FLOAT16, BFLOAT16, FLOAT or DOUBLE, of one shape. out may be self. No workspace.
ACLNN_API aclnnStatus aclnnLogSoftmaxGetWorkspaceSize(const aclTensor* self, int64_t dim, aclTensor* out,
                                                      uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnLogSoftmax(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                      aclrtStream stream);

#ifdef __cplusplus
}
#endif
