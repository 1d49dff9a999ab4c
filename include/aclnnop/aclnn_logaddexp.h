// The sum of numbers that are held as natural logarithms.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out = ln(e^self + e^other), with no overflow on the way. In f32 the error is within 4 ULP of the result or of 1,
/// whichever is larger. Integers and BOOL are taken as floats.
///
/// self, other: broadcast together; BOOL, any integer type, FLOAT16, BFLOAT16, FLOAT or DOUBLE.
/// out: the broadcast shape; FLOAT16, BFLOAT16 or FLOAT.
ACLNN_API aclnnStatus aclnnLogAddExpGetWorkspaceSize(const aclTensor* self, const aclTensor* other, aclTensor* out,
                                                     uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnLogAddExp(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                     aclrtStream stream);

#ifdef __cplusplus
}
#endif
