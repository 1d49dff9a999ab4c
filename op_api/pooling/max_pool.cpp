#include <algorithm>
#include <string>

#include "aclnnop/aclnn_max_pool.h"
#include "op_api/window/sliding_window.h"
#include "op_host/pooling.h"
#include "opdev/op_check.h"
#include "opdev/op_entry.h"

using namespace op;

namespace {

Shape TakeDilations(const aclIntArray* dilations) {
  const Shape none{1, 1};
  const aclIntArray& values = aclOpExecutor::Array("dilations", dilations);
  if (values.size() != 4) return TakePerAxis("dilations", dilations, 2, 1, none);
  // The reference allows four values, but only ones, and so gives them no order.
  if (std::ranges::count(values, 1) != 4)
    Refuse("dilations", "be all 1 at length 4", ToString(Shape(values.data(), values.data() + 4)));
  return none;
}

}  // namespace

aclnnStatus aclnnMaxPoolGetWorkspaceSize(const aclTensor* self, const aclIntArray* kernelShape,
                                         const aclIntArray* strides, const int64_t autoPad, const aclIntArray* pads,
                                         const aclIntArray* dilations, const int64_t ceilMode, aclTensor* out,
                                         uint64_t* workspaceSize, aclOpExecutor** executor) {
  return Plan("aclnnMaxPool", workspaceSize, executor, [&](aclOpExecutor& plan) {
    constexpr DtypeSet kDtypes = kFloats | kIntegers | DtypeSet{ACL_UINT16};
    const aclTensor& input = plan.Input("self", self, kDtypes);
    const aclTensor& result = plan.Output("out", out, kDtypes);
    CheckSameDtype(result, input);
    CheckRank(input, 3, 4);
    if (autoPad != 0) Refuse("autoPad", "be 0", std::to_string(autoPad));
    const Shape taps = TakePerAxis("kernelShape", kernelShape, 2, 1);
    const auto window = SlidingWindow::Pooling(input,
                                               {.taps = taps,
                                                .stride = TakePerAxis("strides", strides, 2, 1, taps),
                                                .dilation = TakeDilations(dilations),
                                                .padding = {"pads", pads, 2, Padding::Sides::kStartsFirst}},
                                               ceilMode != 0);
    CheckChannelsFirst(result);
    CheckShape(result, window.result_shape());
    if (result.IsEmpty()) return;
    l0op::MaxPool(input, 2, window.geometry(), result, plan);
  });
}

FOOTHILL_PHASE_2(aclnnMaxPool)
