// Evenly spaced values.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out[k] = start + k * (end - start) / (steps - 1), computed in f64 from the nearer end and converted once. A single
/// step gives start. For an integer out, start, end and then each value lose their fractions; with an end of
/// 2^53 or more, the values are computed exactly.
///
/// start, end: any real dtype, and within the range of an integer out.
/// out: any shape with steps elements, which may be none, filled in row-major order.
/// INT8, UINT8, INT16, INT32, INT64, FLOAT16, BFLOAT16, FLOAT or DOUBLE.
ACLNN_API aclnnStatus aclnnLinspaceGetWorkspaceSize(const aclScalar* start, const aclScalar* end, int64_t steps,
                                                    aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnLinspace(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                    aclrtStream stream);

#ifdef __cplusplus
}
#endif
