// The gradients of aclnnPrelu.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// gradInput = self > 0 ? gradOutput : weight * gradOutput.
/// gradWeight = the sum of (self > 0 ? 0 : self * gradOutput) over the elements that share a weight.
///
/// gradOutput, self, gradInput: of one shape.
/// weight: one element, or one for each of the C channels along axis 1 of self, as [C, 1, ...] or [1, C, 1, ...].
/// gradWeight: as many elements, in any of those shapes.
/// All: FLOAT16, BFLOAT16 or FLOAT. The workspace holds a DOUBLE for each element of self.
ACLNN_API aclnnStatus aclnnPreluBackwardGetWorkspaceSize(const aclTensor* gradOutput, const aclTensor* self,
                                                         const aclTensor* weight, aclTensor* gradInput,
                                                         aclTensor* gradWeight, uint64_t* workspaceSize,
                                                         aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnPreluBackward(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                         aclrtStream stream);

#ifdef __cplusplus
}
#endif
