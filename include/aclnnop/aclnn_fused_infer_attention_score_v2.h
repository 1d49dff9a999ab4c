// Scaled dot-product attention for inference.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// attentionOut = softmax(scaleValue * query key^T + pseShift) value, over the keys that each query may see. It is
/// computed in f32, a block of keys at a time. The workspace size is 0, whatever the strides.
///
/// Tensors. query, key, value, pseShift and attentionOut are FLOAT16 or BFLOAT16, alike. There are B batches, S queries
/// and Skv keys, and N = numHeads heads of D elements, at most 1024. value and attentionOut may have a D of their own.
/// inputLayout is "BSH" ([B, S, N * D]; also when null), "BSND", "BNSD", or "BNSD_BSND" (BNSD in, BSND out). key and
/// value have numKeyValueHeads heads, or N if that is 0, and each serves an equal run of the query's heads. Each list
/// holds one tensor, or B tensors of one batch each, whose Skv may differ.
///
/// Paging. With blockTable, INT32 [B, blocks], key and value are one pool each, [pool, blockSize, heads * D] or
/// [pool, heads, blockSize, D], and key j of batch b lies in block blockTable[b][j / blockSize]. actualSeqLengthsKv is
/// then required. A block that is needed and lies outside the pool fails the stream.
///
/// What a query sees. Each of these is optional, and a key must pass them all.
/// - actualSeqLengths and actualSeqLengthsKv: how many queries and keys count, as one number or one for each batch.
/// - pseShift, [B or 1, N, S or more, Skv or more]: -inf hides a key.
/// - attenMask, BOOL, INT8 or UINT8, [S, Skv], [B or 1, S, Skv] or [B or 1, 1, S, Skv], where both lengths may be
///   greater: anything but 0 hides a key. When S is 1, a mask of rank 2 is [B or 1, Skv].
/// - sparseMode, for query i and key j, where d is the number of keys that count less the number of queries:
///     0  if there is an attenMask, i - preTokens <= j <= i + nextTokens
///     1  attenMask alone, which is required
///     2  j <= i
///     3  j <= i + d
///     4  i + d - preTokens <= j <= i + d + nextTokens
///   Modes 2 to 4 require a causal attenMask of [2048, 2048], with up to two leading ones, and do not read it.
/// When S is 1, actualSeqLengths, sparseMode, preTokens and nextTokens have no effect.
/// A query that sees no key gets zeros. A hidden key and its value may be NaN.
///
/// With softmaxLseFlag, softmaxLse, FLOAT [B, N, S, 1], receives the logarithm of each softmax's denominator, or +inf
/// for a query that sees no key. Otherwise it may be null and is left alone. innerPrecise, 0 to 3, has no effect.
///
/// Not implemented, and refused by name: quantisation (integer dtypes, every deq, quant and antiquant tensor, and an
/// antiquant mode other than 0), queryPaddingSize, kvPaddingSize, and the shared prefix.
ACLNN_API aclnnStatus aclnnFusedInferAttentionScoreV2GetWorkspaceSize(
    const aclTensor* query, const aclTensorList* key, const aclTensorList* value, const aclTensor* pseShiftOptional,
    const aclTensor* attenMaskOptional, const aclIntArray* actualSeqLengthsOptional,
    const aclIntArray* actualSeqLengthsKvOptional, const aclTensor* deqScale1Optional,
    const aclTensor* quantScale1Optional, const aclTensor* deqScale2Optional, const aclTensor* quantScale2Optional,
    const aclTensor* quantOffset2Optional, const aclTensor* antiquantScaleOptional,
    const aclTensor* antiquantOffsetOptional, const aclTensor* blockTableOptional,
    const aclTensor* queryPaddingSizeOptional, const aclTensor* kvPaddingSizeOptional,
    const aclTensor* keyAntiquantScaleOptional, const aclTensor* keyAntiquantOffsetOptional,
    const aclTensor* valueAntiquantScaleOptional, const aclTensor* valueAntiquantOffsetOptional,
    const aclTensor* keySharedPrefixOptional, const aclTensor* valueSharedPrefixOptional,
    const aclIntArray* actualSharedPrefixLenOptional, int64_t numHeads, double scaleValue, int64_t preTokens,
    int64_t nextTokens, char* inputLayout, int64_t numKeyValueHeads, int64_t sparseMode, int64_t innerPrecise,
    int64_t blockSize, int64_t antiquantMode, bool softmaxLseFlag, int64_t keyAntiquantMode, int64_t valueAntiquantMode,
    const aclTensor* attentionOut, const aclTensor* softmaxLse, uint64_t* workspaceSize, aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnFusedInferAttentionScoreV2(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                                      aclrtStream stream);

#ifdef __cplusplus
}
#endif
