// The matrix product of tensors of any rank.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out [..., m, n] = self [..., m, k] times mat2 [..., k, n]; the leading axes broadcast. A self of rank 1 is one row
/// and a mat2 of rank 1 is one column, and out lacks that axis.
///
/// Each tensor is FLOAT, FLOAT16 or BFLOAT16, in any mix, with any strides. Sums are formed in FLOAT, or wider where
/// that would overflow or drift, and rounded once. cubeMathType, from 0 to 4, lets a device lower the precision,
/// and changes nothing here.
ACLNN_API aclnnStatus aclnnMatmulGetWorkspaceSize(const aclTensor* self, const aclTensor* mat2, aclTensor* out,
                                                  int8_t cubeMathType, uint64_t* workspaceSize,
                                                  aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnMatmul(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif
