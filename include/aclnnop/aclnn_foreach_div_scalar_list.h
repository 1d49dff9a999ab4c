// Divides each tensor of a list by a scalar of its own.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out[i] = x[i] / scalars[i].
///
/// The lists have one length, at least 1, and at each position one dtype and, among inputs, one shape. out[i] has at
/// least as many elements, of which the first in row-major order are written. out may be an input list.
/// Tensors: FLOAT16, BFLOAT16, FLOAT or DOUBLE.
ACLNN_API aclnnStatus aclnnForeachDivScalarListGetWorkspaceSize(const aclTensorList* x, const aclScalarList* scalars,
                                                                const aclTensorList* out, uint64_t* workspaceSize,
                                                                aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnForeachDivScalarList(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                                aclrtStream stream);

#ifdef __cplusplus
}
#endif
