// Limits each tensor of a list from below.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out[i] = max(x[i], scalar), which is NaN if either is.
///
/// The lists have one length, at least 1, and at each position one dtype and, among inputs, one shape. out[i] has at
/// least as many elements, of which the first in row-major order are written. out may be an input list.
/// Tensors: INT8, UINT8, INT16, INT32, INT64, FLOAT16, BFLOAT16, FLOAT or DOUBLE.
/// Integers need a whole scalar that is not above their range.
ACLNN_API aclnnStatus aclnnForeachMaximumScalarV2GetWorkspaceSize(const aclTensorList* x, const aclScalar* scalar,
                                                                  aclTensorList* out, uint64_t* workspaceSize,
                                                                  aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnForeachMaximumScalarV2(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                                  aclrtStream stream);

#ifdef __cplusplus
}
#endif
