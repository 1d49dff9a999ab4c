// The greatest common divisor.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out = gcd(|self|, |other|), where gcd(0, 0) = 0. A result that the promoted dtype cannot hold wraps.
///
/// self, other: INT8, UINT8, INT16, INT32 or INT64.
/// out: the shape to which they broadcast; a signed or unsigned integer of 8 to 64 bits.
ACLNN_API aclnnStatus aclnnGcdGetWorkspaceSize(const aclTensor* self, const aclTensor* other, aclTensor* out,
                                               uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnGcd(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif
