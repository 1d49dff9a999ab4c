// The gradient of an embedding table.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out[w, :] = the sum of grad[i..., :] over all i with indices[i...] = w, and 0 if there is none. It is taken in f64,
/// in the order of i. An index that is negative or not below numWeights fails the stream with 507035.
///
/// grad: [..., width]. FLOAT16, BFLOAT16 or FLOAT.
/// indices: an element for each row of grad, in any shape. BOOL, INT8, UINT8, INT16, INT32, INT64, FLOAT16, BFLOAT16,
/// FLOAT or DOUBLE; fractions are dropped.
/// paddingIdx: a row of out that stays 0. A value of numWeights or more, such as (uint64_t)-1, means none.
/// scaleGradByFreq: divides each sum by the number of its terms.
/// out: [numWeights, width], with the dtype of grad.
ACLNN_API aclnnStatus aclnnEmbeddingDenseBackwardGetWorkspaceSize(const aclTensor* grad, const aclTensor* indices,
                                                                  uint64_t numWeights, uint64_t paddingIdx,
                                                                  bool scaleGradByFreq, const aclTensor* out,
                                                                  uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnEmbeddingDenseBackward(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                                  aclrtStream stream);

#ifdef __cplusplus
}
#endif
