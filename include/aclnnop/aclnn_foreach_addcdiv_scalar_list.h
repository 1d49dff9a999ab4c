// A scaled quotient, added to each tensor of a list.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out[i] = x1[i] + scalars[i] * x2[i] / x3[i].
///
/// The lists have one length, at least 1, and at each position one dtype and, among inputs, one shape. out[i] has at
/// least as many elements, of which the first in row-major order are written. out may be an input list.
/// Tensors: FLOAT16, BFLOAT16, FLOAT or DOUBLE.
/// scalars: a tensor of rank 1 and the lists' length.
ACLNN_API aclnnStatus aclnnForeachAddcdivScalarListGetWorkspaceSize(const aclTensorList* x1, const aclTensorList* x2,
                                                                    const aclTensorList* x3, const aclTensor* scalars,
                                                                    aclTensorList* out, uint64_t* workspaceSize,
                                                                    aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnForeachAddcdivScalarList(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                                    aclrtStream stream);

#ifdef __cplusplus
}
#endif
