// Scaled dot-product attention for training.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// attentionOut = dropout(softmax(scaleValue * (query key^T + realShift))) value, over the keys that each query may
/// see. It is computed in f32, a block of keys at a time.
///
/// Tensors. query, key, value, realShift and attentionOut are FLOAT16, BFLOAT16 or FLOAT, alike. There are B batches,
/// S queries and Skv keys, and N = headNum heads of D elements, at most 1024. value and attentionOut may have a D of
/// their own. inputLayout is "BSH" ([B, S, N * D]), "SBH", "BSND" or "BNSD". key and value may have fewer heads, a
/// divisor of N, and each then serves an equal run of the query's heads. realShift is [B or 1, N or 1, S or 1, Skv].
///
/// What a query sees. Without attenMask, BOOL or UINT8, every key. With it, by sparseMode, for query i and key j:
///   0  those for which attenMask is 0, and i - preTokens <= j <= i + nextTokens
///   1  those for which attenMask is 0
///   2  j <= i
///   3  j <= i + d, where d = Skv - S
///   4  i + d - preTokens <= j <= i + d + nextTokens
/// In modes 0 and 1 attenMask is [S, Skv] or [B or 1, N or 1, S, Skv]. Modes 2 to 4 take a causal mask of
/// [2048, 2048], and do not read it. A query that sees no key gets zeros. A hidden key and its value may be NaN.
///
/// Dropout. keepProb is above 0 and at most 1. Below 1 it needs dropMask, UINT8 of any shape, with at least a bit for
/// each weight of [B, N, S, Skv] in row-major order, the lowest bit of a byte first. A weight is divided by keepProb if
/// its bit is set, and otherwise dropped. At 1, dropMask is not read.
///
/// softmaxMax and softmaxSum, FLOAT [B, N, S, 8], receive 8 copies of each query's highest score, and of its sum of
/// e^(score - highest) before dropout: -inf and 0 if it sees no key. softmaxOut is reserved: it may be null, and is
/// left alone. innerPrecise, 0 to 3, has no effect.
///
/// Not implemented, and refused by name: sparse modes 5 and 6, a realShift compressed to 1024 rows, and the reserved
/// paddingMask. prefix belongs to those modes, and is ignored in the others.
ACLNN_API aclnnStatus aclnnFlashAttentionScoreGetWorkspaceSize(
    const aclTensor* query, const aclTensor* key, const aclTensor* value, const aclTensor* realShiftOptional,
    const aclTensor* dropMaskOptional, const aclTensor* paddingMaskOptional, const aclTensor* attenMaskOptional,
    const aclIntArray* prefixOptional, double scaleValue, double keepProb, int64_t preTokens, int64_t nextTokens,
    int64_t headNum, char* inputLayout, int64_t innerPrecise, int64_t sparseMode, const aclTensor* softmaxMaxOut,
    const aclTensor* softmaxSumOut, const aclTensor* softmaxOutOut, const aclTensor* attentionOutOut,
    uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnFlashAttentionScore(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                               aclrtStream stream);

#ifdef __cplusplus
}
#endif
