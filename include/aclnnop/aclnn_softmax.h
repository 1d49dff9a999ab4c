// Softmax along an axis.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out = e^self / (the sum along dim of e^self). -inf gives 0. A row that holds NaN or +inf, or only -inf, gives NaN.
///
/// self, out: FLOAT16, BFLOAT16, FLOAT or DOUBLE, of one shape. out may be self. No workspace.
ACLNN_API aclnnStatus aclnnSoftmaxGetWorkspaceSize(const aclTensor* self, int64_t dim, aclTensor* out,
                                                   uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnSoftmax(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                   aclrtStream stream);

#ifdef __cplusplus
}
#endif
