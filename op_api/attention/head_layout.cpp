#include "op_api/attention/head_layout.h"

#include <absl/strings/str_cat.h>

#include <string_view>

#include "opdev/op_check.h"

namespace op {
namespace {

Shape SwapMiddle(const Shape& axes) { return {axes[0], axes[2], axes[1], axes[3]}; }

}  // namespace

HeadLayouts ParseHeadLayouts(const char* argument, const char* text) {
  const std::string_view name = text != nullptr ? text : "BSH";
  if (name == "BSH") return {HeadLayout::kBsh, HeadLayout::kBsh};
  if (name == "BSND") return {HeadLayout::kBsnd, HeadLayout::kBsnd};
  if (name == "BNSD") return {HeadLayout::kBnsd, HeadLayout::kBnsd};
  if (name == "BNSD_BSND") return {HeadLayout::kBnsd, HeadLayout::kBsnd};
  Refuse(argument, "be BSH, BSND, BNSD or BNSD_BSND", absl::StrCat("\"", text, "\""));
}

Shape ShapeIn(HeadLayout layout, const Shape& by_head) {
  if (layout == HeadLayout::kBsh) return {by_head[0], by_head[2], by_head[1] * by_head[3]};
  return layout == HeadLayout::kBsnd ? SwapMiddle(by_head) : by_head;
}

const aclTensor& ByHead(const aclTensor& tensor, HeadLayout layout, int64_t heads, aclOpExecutor& plan) {
  CheckRank(tensor, layout == HeadLayout::kBsh ? 3 : 4);
  if (layout == HeadLayout::kBsh) {
    if (tensor.dim(2) % heads != 0) {
      Refuse(tensor.name(), absl::StrCat("have a last dim that divides into ", heads, " heads"),
             ToString(tensor.shape()));
    }
    const int64_t depth = tensor.dim(2) / heads;
    const int64_t step = tensor.dim(2) > 1 && !tensor.IsEmpty() ? tensor.stride(2) : 1;
    return plan.View(tensor, {tensor.dim(0), heads, tensor.dim(1), depth},
                     {tensor.stride(0), depth * step, tensor.stride(1), step});
  }
  const int axis = layout == HeadLayout::kBnsd ? 1 : 2;
  if (tensor.dim(axis) != heads) {
    Refuse(tensor.name(), absl::StrCat("have ", heads, " head(s) on axis ", axis), ToString(tensor.shape()));
  }
  return axis == 1 ? tensor : plan.View(tensor, SwapMiddle(tensor.shape()), SwapMiddle(tensor.strides()));
}

}  // namespace op
