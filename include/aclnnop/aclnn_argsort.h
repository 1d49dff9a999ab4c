// The order of elements along an axis.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out = the positions that sort self along dim. Equal elements keep their order, in both directions. The two zeros are
/// equal, and NaN is larger than any number: last when ascending, first when descending.
///
/// self: any integer type of 8 to 64 bits, FLOAT16, BFLOAT16 or FLOAT, with fewer than 2^32 elements along dim.
/// dim: negative values count from the back.
/// out: INT64, with the shape of self.
ACLNN_API aclnnStatus aclnnArgsortGetWorkspaceSize(const aclTensor* self, int64_t dim, bool descending, aclTensor* out,
                                                   uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnArgsort(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                   aclrtStream stream);

#ifdef __cplusplus
}
#endif
