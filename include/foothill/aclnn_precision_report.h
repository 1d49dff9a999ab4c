// How far apart two tensors are.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A pair differs when |real - golden| > atol + rtol * |golden|, in f64. NaN matches NaN, and an infinity its own sign.
///
/// golden, realdata: FLOAT16, BFLOAT16, FLOAT or DOUBLE, of one dtype and shape. Strided ones go via the workspace.
/// rtol, atol: 0 or more.
/// countsOut: INT64 [4].
///   [0] the pairs that differ
///   [1] the row-major index of the first, or -1
///   [2] those among them that disagree on NaN or infinity
///   [3] the largest distance of a finite pair, in units in the last place of the dtype; +0 and -0 are 0 apart
/// errorsOut: DOUBLE [3], over the pairs in which both values are finite.
///   [0] the largest |real - golden|
///   [1] the largest |real - golden| / |golden|, where golden is not 0
///   [2] the cosine similarity; 1 if both sides are all zero, 0 if only one is
/// Empty inputs are reported as equal.
ACLNN_API aclnnStatus aclnnPrecisionReportGetWorkspaceSize(const aclTensor* golden, const aclTensor* realdata,
                                                           double rtol, double atol, aclTensor* countsOut,
                                                           aclTensor* errorsOut, uint64_t* workspaceSize,
                                                           aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnPrecisionReport(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                           aclrtStream stream);

#ifdef __cplusplus
}
#endif
