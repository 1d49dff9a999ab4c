// The largest or smallest few elements along an axis.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// valuesOut = the k largest elements of self along dim, or else the k smallest, and indicesOut = their positions.
/// They come in order, the most extreme first, whatever sorted says. Among equals the earlier comes first. The two
/// zeros are equal, and NaN is larger than any number.
///
/// self, valuesOut: one dtype, which is any integer type of 8 to 64 bits, FLOAT16, BFLOAT16, FLOAT or DOUBLE.
/// dim: negative values count from the back. The axis has fewer than 2^32 elements, and k is from 0 to that number.
/// valuesOut, indicesOut: the shape of self with k along dim. indicesOut: INT64.
ACLNN_API aclnnStatus aclnnTopkGetWorkspaceSize(const aclTensor* self, int64_t k, int64_t dim, bool largest,
                                                bool sorted, aclTensor* valuesOut, aclTensor* indicesOut,
                                                uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnTopk(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif
