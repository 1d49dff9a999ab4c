// The product of a float matrix and quantised weights.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// y [m, n] = x [m, k] times ((weight [k, n] + antiquantOffset) * antiquantScale), plus bias.
///
/// x is FLOAT16 or BFLOAT16; y, the scale and the offset have its dtype. weight is INT8 or INT4, or INT32 with eight
/// INT4 in each element: [k, n / 8] with contiguous rows, or [k / 8, n] with contiguous columns. bias is [n] or [1, n],
/// in FLOAT16, BFLOAT16 or FLOAT. Any strides are accepted; contiguous columns of weight are the quickest.
///
/// With an antiquantGroupSize of 0 the scale is [1] or [1, 1] for all weights, or [n] or [1, n] for each column.
/// Otherwise the size is a multiple of 32, and the scale is [ceil(k / size), n]: one for each run of that many weights
/// down a column. The offset has the scale's shape.
///
/// Sums are formed in FLOAT and rounded once. A quicker sum in integers serves for each result whose error it proves to
/// be below 2^-9 of the sum of the terms' magnitudes, and below 2^-10 of it if the terms have one sign. It does
/// not serve for a row of x in which large values would blur the small ones by more than 2^-8 on average.
///
/// Refused: quantScaleOptional and quantOffsetOptional (an INT8 y), integer scales and offsets, and weights in floats
/// of 8 bits or fewer.
ACLNN_API aclnnStatus aclnnWeightQuantBatchMatmulV2GetWorkspaceSize(
    const aclTensor* x, const aclTensor* weight, const aclTensor* antiquantScale,
    const aclTensor* antiquantOffsetOptional, const aclTensor* quantScaleOptional, const aclTensor* quantOffsetOptional,
    const aclTensor* biasOptional, int antiquantGroupSize, const aclTensor* y, uint64_t* workspaceSize,
    aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnWeightQuantBatchMatmulV2(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                                    aclrtStream stream);

#ifdef __cplusplus
}
#endif
