// Means over axes.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out = the mean over dim of self, converted to dtype. An integer mean is truncated. The mean of no elements is NaN,
/// or 0 for integers.
///
/// self, out: INT8, UINT8, INT16, INT32, INT64, FLOAT16, BFLOAT16, FLOAT, DOUBLE, COMPLEX64 or COMPLEX128; self may
/// also be BOOL. dtype: any that out may have. The mean is then converted to the dtype of out, which may not
/// be an integer if dtype is complex.
/// dim: distinct axes, negative ones counting from the back; none means all.
/// out: the shape of self without those axes, or with 1 in their place if keepDim. [1] may stand for rank 0.
ACLNN_API aclnnStatus aclnnMeanGetWorkspaceSize(const aclTensor* self, const aclIntArray* dim, bool keepDim,
                                                aclDataType dtype, aclTensor* out, uint64_t* workspaceSize,
                                                aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnMean(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

/// The same, with self converted to the dtype of out. If noopWithEmptyAxes, an empty dim means no axis instead of all.
ACLNN_API aclnnStatus aclnnMeanV2GetWorkspaceSize(const aclTensor* self, const aclIntArray* dim, bool keepDim,
                                                  bool noopWithEmptyAxes, aclTensor* out, uint64_t* workspaceSize,
                                                  aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnMeanV2(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif
