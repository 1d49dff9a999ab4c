// The gradients of activations and of softmax, and the losses.
#include "aclnnop/aclnn_binary_cross_entropy_with_logits.h"
#include "aclnnop/aclnn_gelu_backward_v2.h"
#include "aclnnop/aclnn_logsoftmax_backward.h"
#include "aclnnop/aclnn_mse_loss.h"
#include "aclnnop/aclnn_nll_loss_backward.h"
#include "aclnnop/aclnn_silu_backward.h"
#include "aclnnop/aclnn_softmax_backward.h"
#include "aclnnop/aclnn_threshold_backward.h"
#include "benchmarks/cases/measure.h"

namespace {

char erf_form[] = "none";  // the parameter is not const

}  // namespace

FOOTHILL_BENCHMARK(ThresholdBackward, aclnnThresholdBackward, Random(ACL_FLOAT, square), Random(ACL_FLOAT, square),
                   Scalar(0.0F), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(SiluBackward, aclnnSiluBackward, Random(ACL_FLOAT, square), Random(ACL_FLOAT, square),
                   Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(GeluBackwardV2, aclnnGeluBackwardV2, Random(ACL_FLOAT, square), Random(ACL_FLOAT, square), +erf_form,
                   Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(SoftmaxBackward, aclnnSoftmaxBackward, Random(ACL_FLOAT, square), Random(ACL_FLOAT, square), 1,
                   Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(LogSoftmaxBackward, aclnnLogSoftmaxBackward, Random(ACL_FLOAT, square), Random(ACL_FLOAT, square), 1,
                   Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(MseLoss, aclnnMseLoss, Random(ACL_FLOAT, square), Random(ACL_FLOAT, square), 1,
                   Tensor(ACL_FLOAT, {1}));
FOOTHILL_BENCHMARK(BinaryCrossEntropyWithLogits, aclnnBinaryCrossEntropyWithLogits, Random(ACL_FLOAT, square),
                   Random(ACL_FLOAT, square), nullptr, nullptr, 1, Tensor(ACL_FLOAT, {1}));
FOOTHILL_BENCHMARK(NLLLossBackward, aclnnNLLLossBackward, Random(ACL_FLOAT, {1}), Tensor(ACL_FLOAT, square),
                   Tensor(ACL_INT64, {n}), Random(ACL_FLOAT, {n}), 1, -100, Random(ACL_FLOAT, {1}),
                   Tensor(ACL_FLOAT, square));
