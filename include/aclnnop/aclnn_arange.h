// Evenly spaced values.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out[k] = start + k * step, for the ceil((end - start) / step) values before end. Floats are computed in f64 and
/// rounded once.
///
/// start, end, step: real and finite. step is not 0 and leads towards end. For an integer out, start and step are
/// whole, and every value lies in its range.
/// out: INT32, INT64, FLOAT16, BFLOAT16, FLOAT or DOUBLE. Any shape with that many elements, filled in row-major order.
/// A count that is off by one because it was computed in f32 or f64 is accepted.
ACLNN_API aclnnStatus aclnnArangeGetWorkspaceSize(const aclScalar* start, const aclScalar* end, const aclScalar* step,
                                                  aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnArange(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif
