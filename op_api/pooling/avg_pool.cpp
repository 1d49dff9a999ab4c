#include "aclnnop/aclnn_avgpool2d.h"
#include "op_api/window/sliding_window.h"
#include "op_host/pooling.h"
#include "opdev/op_check.h"
#include "opdev/op_entry.h"

using namespace op;

aclnnStatus aclnnAvgPool2dGetWorkspaceSize(const aclTensor* self, const aclIntArray* kernelSize,
                                           const aclIntArray* strides, const aclIntArray* paddings, const bool ceilMode,
                                           const bool countIncludePad, const int64_t divisorOverride,
                                           const int8_t cubeMathType, aclTensor* out, uint64_t* workspaceSize,
                                           aclOpExecutor** executor) {
  return Plan("aclnnAvgPool2d", workspaceSize, executor, [&](aclOpExecutor& plan) {
    const aclTensor& input = plan.Input("self", self, kFloats);
    const aclTensor& result = plan.Output("out", out, kFloats);
    CheckSameDtype(result, input);
    CheckRank(input, 3, 4);
    CheckRange("cubeMathType", cubeMathType, 0, 4);
    const Shape taps = TakePerAxis("kernelSize", kernelSize, 2, 1);
    const auto window = SlidingWindow::Pooling(input,
                                               {.taps = taps,
                                                .stride = TakePerAxis("strides", strides, 2, 1, taps),
                                                .dilation = {1, 1},
                                                .padding = {"paddings", paddings, 2, Padding::Sides::kSame}},
                                               ceilMode);
    CheckChannelsFirst(result);
    CheckShape(result, window.result_shape());
    if (result.IsEmpty()) return;
    l0op::AveragePool(input, 2, window.geometry(), countIncludePad, divisorOverride, result, plan);
  });
}

FOOTHILL_PHASE_2(aclnnAvgPool2d)
