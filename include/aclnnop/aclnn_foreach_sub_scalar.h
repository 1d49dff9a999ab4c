// Subtracts a number on the device from each tensor of a list.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out[i] = x[i] - scalar.
///
/// The lists have one length, at least 1, and at each position one dtype and, among inputs, one shape. out[i] has at
/// least as many elements, of which the first in row-major order are written. out may be an input list.
/// Tensors: INT8, UINT8, INT16, INT32, INT64, FLOAT16, BFLOAT16, FLOAT or DOUBLE.
/// scalar: a tensor of one element, of an integer dtype if a member of x has one. Integers wrap.
ACLNN_API aclnnStatus aclnnForeachSubScalarGetWorkspaceSize(const aclTensorList* x, const aclTensor* scalar,
                                                            const aclTensorList* out, uint64_t* workspaceSize,
                                                            aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnForeachSubScalar(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                            aclrtStream stream);

#ifdef __cplusplus
}
#endif
