// Rotary position embedding.
//
// No other header may include this one: ggml declares the operator itself, with a const output.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// out = x * cos + r * sin, where r holds each element's partner along the last axis, D, negated for the first of a
/// pair.
///
/// mode 0: the halves of x are (a, b), and r = (-b, a).
/// mode 1: neighbours pair up: r[2i] = -x[2i + 1] and r[2i + 1] = x[2i].
/// mode 2: the quarters of x are (a, b, c, d), and r = (-b, a, -d, c).
/// mode 3: x is first reordered, even positions before odd ones; then as mode 0.
///
/// All four tensors are FLOAT16, BFLOAT16 or FLOAT, alike, with any strides. D is even, a multiple of 4 in mode 2, and
/// at most 16384. cos and sin have one shape, which ends in D and broadcasts to x. out has the shape of x, and may be
/// x. The workspace size is 0.
ACLNN_API aclnnStatus aclnnRotaryPositionEmbeddingGetWorkspaceSize(const aclTensor* x, const aclTensor* cos,
                                                                   const aclTensor* sin, int64_t mode, aclTensor* out,
                                                                   uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnRotaryPositionEmbedding(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                                   aclrtStream stream);

#ifdef __cplusplus
}
#endif
