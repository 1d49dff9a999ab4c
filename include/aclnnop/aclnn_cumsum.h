// Running sums along an axis.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out[i] = self[0] + ... + self[i] along dim, with self converted to dtype. Floats are totalled in f64; integers wrap.
///
/// self, out: INT8, UINT8, INT16, INT32, INT64, FLOAT16, BFLOAT16, FLOAT, DOUBLE, COMPLEX64 or COMPLEX128, of one
/// shape; self may also be BOOL. dtype: the dtype of out, which may be self.
ACLNN_API aclnnStatus aclnnCumsumGetWorkspaceSize(const aclTensor* self, int64_t dim, aclDataType dtype, aclTensor* out,
                                                  uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnCumsum(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif
