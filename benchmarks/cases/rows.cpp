// Reductions, norms and softmax.
#include "aclnnop/aclnn_add_rms_norm.h"
#include "aclnnop/aclnn_argmax.h"
#include "aclnnop/aclnn_cumsum.h"
#include "aclnnop/aclnn_group_norm.h"
#include "aclnnop/aclnn_layer_norm.h"
#include "aclnnop/aclnn_logsoftmax.h"
#include "aclnnop/aclnn_mean.h"
#include "aclnnop/aclnn_norm.h"
#include "aclnnop/aclnn_rms_norm.h"
#include "aclnnop/aclnn_softmax.h"
#include "aclnnop/aclnn_softmax_cross_entropy_with_logits.h"
#include "benchmarks/cases/measure.h"

FOOTHILL_BENCHMARK(Mean, aclnnMean, Random(ACL_FLOAT, square), IntArray{1}, false, ACL_FLOAT, Tensor(ACL_FLOAT, {n}));
FOOTHILL_BENCHMARK(Norm, aclnnNorm, Random(ACL_FLOAT, square), Scalar(2.0F), IntArray{1}, false,
                   Tensor(ACL_FLOAT, {n}));
FOOTHILL_BENCHMARK(ArgMax, aclnnArgMax, Random(ACL_FLOAT, square), 1, false, Tensor(ACL_INT64, {n}));
FOOTHILL_BENCHMARK(Cumsum, aclnnCumsum, Random(ACL_FLOAT, square), 1, ACL_FLOAT, Tensor(ACL_FLOAT, square));

FOOTHILL_BENCHMARK(Softmax, aclnnSoftmax, Random(ACL_FLOAT, square), 1, Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(SoftmaxFirst, aclnnSoftmax, Random(ACL_FLOAT, square), 0, Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(LogSoftmax, aclnnLogSoftmax, Random(ACL_FLOAT, square), 1, Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(SoftmaxCrossEntropy, aclnnSoftmaxCrossEntropyWithLogits, Random(ACL_FLOAT, square),
                   Random(ACL_FLOAT, square), Tensor(ACL_FLOAT, {n}), Tensor(ACL_FLOAT, square));

FOOTHILL_BENCHMARK(RmsNorm, aclnnRmsNorm, Random(ACL_FLOAT, square), Random(ACL_FLOAT, {n}), 1e-5,
                   Tensor(ACL_FLOAT, square), Tensor(ACL_FLOAT, {n}));
FOOTHILL_BENCHMARK(RmsNormOneRow, aclnnRmsNorm, Random(ACL_FLOAT, {1, 1, 1, n}), Random(ACL_FLOAT, {n}), 1e-5,
                   Tensor(ACL_FLOAT, {1, 1, 1, n}), Tensor(ACL_FLOAT, {1, 1, 1}));
FOOTHILL_BENCHMARK(AddRmsNorm, aclnnAddRmsNorm, Random(ACL_FLOAT, square), Random(ACL_FLOAT, square),
                   Random(ACL_FLOAT, {n}), 1e-5, Tensor(ACL_FLOAT, square), Tensor(ACL_FLOAT, {n}),
                   Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(LayerNorm, aclnnLayerNorm, Random(ACL_FLOAT, square), IntArray{n}, Random(ACL_FLOAT, {n}),
                   Random(ACL_FLOAT, {n}), 1e-5, Tensor(ACL_FLOAT, square), nullptr, nullptr);
FOOTHILL_BENCHMARK(GroupNorm, aclnnGroupNorm, Random(ACL_FLOAT, {n / 32, 32, n}), Random(ACL_FLOAT, {32}),
                   Random(ACL_FLOAT, {32}), n / 32, 32, n, 8, 1e-5, Tensor(ACL_FLOAT, {n / 32, 32, n}),
                   Tensor(ACL_FLOAT, {n / 32, 8}), Tensor(ACL_FLOAT, {n / 32, 8}));
