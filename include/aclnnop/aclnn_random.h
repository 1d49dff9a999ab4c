// Uniform random integers.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Fills selfRef with whole numbers from [from, to). A float dtype that lacks one gets the nearest that it holds in
/// that interval, and must hold at least one. from < to, and all must lie in the range of the dtype: BOOL, integers,
/// floats or complex numbers. See aclnn_uniform.h for seed and offset.
ACLNN_API aclnnStatus aclnnInplaceRandomGetWorkspaceSize(const aclTensor* selfRef, int64_t from, int64_t to,
                                                         int64_t seed, int64_t offset, uint64_t* workspaceSize,
                                                         aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnInplaceRandom(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                         aclrtStream stream);

#ifdef __cplusplus
}
#endif
