// Uniform random numbers.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Fills selfRef with values from [from, to), or with from if the two are equal. Rounding never leaves the interval:
/// integers are drawn from [ceil(from), to) and rounded down.
/// selfRef: integers or floats. from <= to, both are finite, the values lie in the range of its dtype, and it holds
/// at least one.
///
/// Every random operator draws from Philox4x32-10, with the seed as key and the offset as the upper half of the
/// counter. So the same seed and offset give the same values, in row-major order, on any number of threads and with any
/// strides, and two offsets share none. They are not the values of a device.
ACLNN_API aclnnStatus aclnnInplaceUniformGetWorkspaceSize(const aclTensor* selfRef, double from, double to,
                                                          uint64_t seed, uint64_t offset, uint64_t* workspaceSize,
                                                          aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnInplaceUniform(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                          aclrtStream stream);

#ifdef __cplusplus
}
#endif
