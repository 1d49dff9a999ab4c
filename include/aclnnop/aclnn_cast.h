// Conversion between dtypes.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out = self, converted. Floats round once, to nearest even. Integers wrap. A float becomes an integer by truncation,
/// saturating, with NaN as 0. A complex number loses its imaginary part to a real type. BOOL is `self != 0`.
///
/// self: BOOL, any 8- to 64-bit integer, FLOAT16, BFLOAT16, FLOAT, DOUBLE, COMPLEX64 or COMPLEX128.
/// dtype: the dtype of out; one of those, or INT4, which keeps the low four bits of the INT8 result.
/// out: the shape of self. INT4 strides and offsets count nibbles, the even one being a byte's low half.
ACLNN_API aclnnStatus aclnnCastGetWorkspaceSize(const aclTensor* self, aclDataType dtype, aclTensor* out,
                                                uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnCast(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif
