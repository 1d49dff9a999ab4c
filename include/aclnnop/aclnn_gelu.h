// The Gaussian error linear unit, in its tanh form.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out = self / 2 * (1 + tanh(sqrt(2 / pi) * (self + 0.044715 self^3))), within 4 ULP in f32; -0 for -infinity.
///
/// self, out: of one shape; FLOAT16, BFLOAT16 or FLOAT.
ACLNN_API aclnnStatus aclnnGeluGetWorkspaceSize(const aclTensor* self, aclTensor* out, uint64_t* workspaceSize,
                                                aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnGelu(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif
