// Where a tensor is not zero.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Writes the coordinates of the elements of self that are not 0, NaN included, to the first rows of out, in row-major
/// order.
///
/// Phase 2 waits for the stream, and returns its error if it has one. Then it sets the first dim of the out descriptor,
/// if that is still alive, to the number found. If out is too short, it writes nothing and returns 161002. The call can
/// be neither captured nor made repeatable.
///
/// self: BOOL, any integer type of 8 to 64 bits, FLOAT16, BFLOAT16, FLOAT or DOUBLE.
/// out: INT64 [rows, rank of self]. A row for each element of self always suffices.
ACLNN_API aclnnStatus aclnnNonzeroGetWorkspaceSize(const aclTensor* self, aclTensor* out, uint64_t* workspaceSize,
                                                   aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnNonzero(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                   aclrtStream stream);

#ifdef __cplusplus
}
#endif
