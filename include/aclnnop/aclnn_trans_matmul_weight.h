// Preparing a weight for matrix products.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The number of elements to reserve for a weight of shape [..., n, k], with a rank from 2 to 6 and no empty axis:
/// n is rounded up to a multiple of 16, and k to one of 16, or of 32 for INT8. The dtypes are as below.
ACLNN_API aclnnStatus aclnnCalculateMatmulWeightSizeV2(const aclIntArray* tensorShape, aclDataType dataType,
                                                       uint64_t* weightTensorSize);

/// The same for FLOAT16.
ACLNN_API aclnnStatus aclnnCalculateMatmulWeightSize(const aclIntArray* tensorShape, uint64_t* weightTensorSize);

/// Puts mmWeightRef, of rank 2 to 6 and dtype INT8, FLOAT16, BFLOAT16 or FLOAT, in the layout that products read best.
/// Here that is the one it has, so its bytes and descriptor stay as they are. Operators read a FRACTAL_NZ weight by its
/// strides, and refuse one whose storage shape says that it really is cut into tiles.
ACLNN_API aclnnStatus aclnnTransMatmulWeightGetWorkspaceSize(aclTensor* mmWeightRef, uint64_t* workspaceSize,
                                                             aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnTransMatmulWeight(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                             aclrtStream stream);

#ifdef __cplusplus
}
#endif
