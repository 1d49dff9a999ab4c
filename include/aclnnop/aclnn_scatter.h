// Writes single elements at given positions along an axis.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out = self, and then for each element of index, out[a..., index[a..., i, b...], b...] takes src[a..., i, b...],
/// where the index runs along dim. Elements that meet are applied in the order of i; floats are added or multiplied in
/// f64 and rounded once. An index out of range, or negative, fails the stream with 507035 before anything is scattered.
///
/// self, src, out: one dtype: BOOL, INT8, UINT8, INT16, INT32, INT64, FLOAT16, BFLOAT16, FLOAT, DOUBLE, COMPLEX64 or
/// COMPLEX128.
/// dim: negative values count from the back.
/// index: INT32 or INT64. Unless it is empty, it has the rank of self and src (rank 0 counts as [1]), and is no larger
/// than src along any axis, nor than self along any but dim. To add or multiply floats, its dim is below 2^32.
/// reduce: 0 replaces, 1 adds and 2 multiplies. For BOOL these are `or` and `and`.
/// out: the shape of self. It may be self.
ACLNN_API aclnnStatus aclnnScatterGetWorkspaceSize(const aclTensor* self, int64_t dim, const aclTensor* index,
                                                   const aclTensor* src, int64_t reduce, aclTensor* out,
                                                   uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnScatter(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                   aclrtStream stream);

/// aclnnScatter with selfRef as both self and out.
ACLNN_API aclnnStatus aclnnInplaceScatterGetWorkspaceSize(aclTensor* selfRef, int64_t dim, const aclTensor* index,
                                                          const aclTensor* src, int64_t reduce, uint64_t* workspaceSize,
                                                          aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnInplaceScatter(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                          aclrtStream stream);

/// aclnnScatter with value, converted as by aclnnCast, for every element of src. A value outside the range of an
/// integer dtype is refused.
ACLNN_API aclnnStatus aclnnScatterValueGetWorkspaceSize(const aclTensor* self, int64_t dim, const aclTensor* index,
                                                        const aclScalar* value, int64_t reduce, aclTensor* out,
                                                        uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnScatterValue(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                        aclrtStream stream);

/// aclnnScatterValue with selfRef as both self and out.
ACLNN_API aclnnStatus aclnnInplaceScatterValueGetWorkspaceSize(aclTensor* selfRef, int64_t dim, const aclTensor* index,
                                                               const aclScalar* value, int64_t reduce,
                                                               uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnInplaceScatterValue(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                               aclrtStream stream);

#ifdef __cplusplus
}
#endif
