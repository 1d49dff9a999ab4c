// Sums of products in Einstein's notation.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// equation names the axes of each tensor and of the output by letters, as in "ij,jk->ik". Letters that the output
/// lacks are summed over. Without "->", the output has those that occur once, in alphabetical order. A letter has the
/// same size everywhere, and "..." is not offered. The tensors are multiplied in an order that keeps partial products
/// small; none may keep over 8 axes. All have one dtype: 16- to 64-bit integers, which wrap, or FLOAT16, BFLOAT16 or
/// FLOAT, whose partial results are kept in f64 and whose last product is summed as in aclnnMm.
ACLNN_API aclnnStatus aclnnEinsumGetWorkspaceSize(const aclTensorList* tensors, const char* equation, aclTensor* output,
                                                  uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnEinsum(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif
