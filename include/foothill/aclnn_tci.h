// Consecutive numbers.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out[k] = start + k, or start - k if descending, with k counting in row-major order. Integers wrap; floats are
/// computed in f64 and rounded once.
///
/// start: a real scalar of any dtype; for an integer out, a whole number within its range.
/// out: INT16, UINT16, INT32, UINT32, INT64, FLOAT16, BFLOAT16 or FLOAT, of any shape.
ACLNN_API aclnnStatus aclnnTciGetWorkspaceSize(const aclScalar* start, bool descending, aclTensor* out,
                                               uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnTci(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif
