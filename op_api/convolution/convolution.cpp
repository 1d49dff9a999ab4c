#include "op_host/convolution.h"

#include <absl/strings/str_cat.h>

#include <algorithm>

#include "aclnnop/aclnn_convolution.h"
#include "op_api/window/sliding_window.h"
#include "opdev/op_check.h"
#include "opdev/op_entry.h"

using namespace op;

namespace {

using absl::StrCat;

/// Checks that the weight and the groups suit the input, and returns the number of output channels.
int64_t OutputChannels(const aclTensor& input, const aclTensor& weight, bool transposed, int64_t groups) {
  CheckRange("groups", groups, 1, kMaxWindowAttribute);
  const int64_t channels = input.dim(1);
  if (channels % groups != 0) Refuse("groups", StrCat("divide the input's ", channels, " channels"), StrCat(groups));
  const int axis = transposed ? 0 : 1;
  const int64_t wanted = transposed ? channels : channels / groups;
  if (weight.dim(axis) != wanted) {
    Refuse("weight", StrCat("have ", wanted, " input channels on axis ", axis), ToString(weight.shape()));
  }
  CheckRange("weight's output channels", weight.dim(1 - axis), 0, kMaxWindowAttribute);
  if (transposed) return weight.dim(1) * groups;
  if (weight.dim(0) % groups != 0)
    Refuse("groups", StrCat("divide the ", weight.dim(0), " output channels"), StrCat(groups));
  return weight.dim(0);
}

Shape TakeOutputPadding(const aclIntArray* outputPadding, const WindowArguments& window) {
  const int axes = window.taps.size();
  const Shape extra = TakePerAxis("outputPadding", outputPadding, axes, 0, Shape::Filled(axes, 0));
  for (int axis = 0; axis < axes; ++axis) {
    if (extra[axis] < std::max(window.stride[axis], window.dilation[axis])) continue;
    Refuse("outputPadding", "be less than the stride or the dilation", ToString(extra));
  }
  return extra;
}

}  // namespace

aclnnStatus aclnnConvolutionGetWorkspaceSize(const aclTensor* input, const aclTensor* weight, const aclTensor* bias,
                                             const aclIntArray* stride, const aclIntArray* padding,
                                             const aclIntArray* dilation, bool transposed,
                                             const aclIntArray* outputPadding, const int64_t groups, aclTensor* output,
                                             int8_t cubeMathType, uint64_t* workspaceSize, aclOpExecutor** executor) {
  return Plan("aclnnConvolution", workspaceSize, executor, [&](aclOpExecutor& plan) {
    const aclTensor& image = plan.Input("input", input, kFloats);
    const aclTensor& filters = plan.Input("weight", weight, kFloats);
    const aclTensor* offsets = plan.OptionalInput("bias", bias, kFloats);
    const aclTensor& result = plan.Output("output", output, kFloats);
    CheckRank(image, 3, 5);
    CheckRank(filters, image.rank());
    CheckChannelsFirst(filters);
    CheckChannelsFirst(result);
    CheckRange("cubeMathType", cubeMathType, 0, 4);

    const int axes = image.rank() - 2;
    const WindowArguments arguments{.taps = filters.shape().Slice(2, filters.rank()),
                                    .stride = TakePerAxis("stride", stride, axes, 1),
                                    .dilation = TakePerAxis("dilation", dilation, axes, 1),
                                    .padding = {"padding", padding, axes, Padding::Sides::kAxisByAxis}};
    for (const int64_t taps : arguments.taps) CheckRange("weight's spatial dims", taps, 1, kMaxWindowAttribute);
    const int64_t channels = OutputChannels(image, filters, transposed, groups);
    const auto window = transposed
                            ? SlidingWindow::Giving(image, arguments, TakeOutputPadding(outputPadding, arguments))
                            : SlidingWindow::Over(image, arguments);
    if (offsets != nullptr) CheckShape(*offsets, {channels});
    Shape shape = window.result_shape();
    shape[1] = channels;
    CheckShape(result, shape);
    if (result.IsEmpty()) return;
    l0op::Convolution(image, filters, offsets, window.geometry(), transposed, groups, result, plan);
  });
}

FOOTHILL_PHASE_2(aclnnConvolution)
