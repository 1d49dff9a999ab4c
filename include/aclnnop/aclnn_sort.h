// Sorting along an axis.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// valuesOut = self sorted along dim, and indicesOut = the positions that its elements had. Equal elements keep their
/// order, in both directions and whatever stable says. The two zeros are equal, and NaN is larger than any number.
///
/// self, valuesOut: one dtype, which is BOOL, any integer type of 8 to 64 bits, FLOAT16, BFLOAT16 or FLOAT.
/// indicesOut: INT64. All have one shape.
/// dim: negative values count from the back. The axis has fewer than 2^32 elements.
ACLNN_API aclnnStatus aclnnSortGetWorkspaceSize(const aclTensor* self, bool stable, int64_t dim, bool descending,
                                                aclTensor* valuesOut, aclTensor* indicesOut, uint64_t* workspaceSize,
                                                aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnSort(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif
