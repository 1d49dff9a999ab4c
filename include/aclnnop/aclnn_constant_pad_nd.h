// Pads with a constant.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out = self with a border of value, which is converted as by aclnnCast. A value outside the range of an integer
/// dtype is refused.
///
/// self: BOOL, any integer type of 8 to 64 bits, FLOAT16, BFLOAT16, FLOAT, DOUBLE, COMPLEX64 or COMPLEX128.
/// pad: pairs of widths, before and after, for the last axis, the one before it, and so on. A negative width crops, by
/// no more than the axis holds.
/// out: the dtype of self, and its shape with the widths added.
ACLNN_API aclnnStatus aclnnConstantPadNdGetWorkspaceSize(const aclTensor* self, const aclIntArray* pad,
                                                         const aclScalar* value, aclTensor* out,
                                                         uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnConstantPadNd(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                         aclrtStream stream);

#ifdef __cplusplus
}
#endif
