// The elements that a mask marks.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Writes the elements of self where mask is not 0 to the front of out, in row-major order.
///
/// Phase 2 waits for the stream, and returns its error if it has one. Then it sets the first dim of the out descriptor,
/// if that is still alive, to the number found. If out is too short, it writes nothing and returns 161002. The call can
/// be neither captured nor made repeatable.
///
/// self: BOOL, INT8, UINT8, INT16, INT32, INT64, FLOAT16, BFLOAT16, FLOAT or DOUBLE.
/// mask: BOOL or UINT8. It and self broadcast together.
/// out: rank 1, with the dtype of self. As many elements as their common shape has always suffice.
ACLNN_API aclnnStatus aclnnMaskedSelectGetWorkspaceSize(const aclTensor* self, const aclTensor* mask, aclTensor* out,
                                                        uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnMaskedSelect(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                        aclrtStream stream);

#ifdef __cplusplus
}
#endif
