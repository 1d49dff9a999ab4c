// Tiles a tensor.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out = self, laid repeats[i] times along each axis i: a b twice gives a b a b.
///
/// self: BOOL, any integer type of 8 to 64 bits, FLOAT16, BFLOAT16, FLOAT, DOUBLE, COMPLEX64 or COMPLEX128.
/// repeats: 0 or more each, at least one for each axis of self and at most 8. Extra ones come first, and add axes.
/// out: the dtype of self, and its shape times repeats.
ACLNN_API aclnnStatus aclnnRepeatGetWorkspaceSize(const aclTensor* self, const aclIntArray* repeats, aclTensor* out,
                                                  uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnRepeat(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif
