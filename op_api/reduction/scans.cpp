// The operators that walk one axis in order.
#include <absl/strings/str_cat.h>

#include "aclnn_kernels/contiguous.h"
#include "aclnnop/aclnn_argmax.h"
#include "aclnnop/aclnn_cumsum.h"
#include "op_api/reduction/arguments.h"
#include "op_host/rows.h"
#include "op_kernel/reduction/scans.h"
#include "opdev/op_check.h"
#include "opdev/op_entry.h"

using namespace op;
using namespace foothill;

aclnnStatus aclnnArgMaxGetWorkspaceSize(const aclTensor* self, int64_t dim, bool keepdim, aclTensor* out,
                                        uint64_t* workspaceSize, aclOpExecutor** executor) {
  return Plan("aclnnArgMax", workspaceSize, executor, [&](aclOpExecutor& plan) {
    const aclTensor& input = plan.Input("self", self, kIntegers | kAllFloats);
    const aclTensor& index = plan.Output("out", out, {ACL_INT32, ACL_INT64});
    const int axis = ResolveAxis("dim", dim, input.rank());
    const int64_t length = input.rank() == 0 ? 1 : input.dim(axis);
    if (length == 0) Refuse("self", "have elements along dim", ToString(input.shape()));
    if (length - 1 > INT32_MAX && index.dtype() == ACL_INT32)
      Refuse("out", absl::StrCat("have dtype INT64 for an axis of ", length, " elements"), "INT32");
    CheckReducedShape(index, input, AxisSet().set(axis), keepdim);
    l0op::Rows(kernel::kArgMax, AxisSet().set(axis), {.inputs = {input}, .statistics = {index}}, plan);
  });
}

aclnnStatus aclnnCumsumGetWorkspaceSize(const aclTensor* self, int64_t dim, aclDataType dtype, aclTensor* out,
                                        uint64_t* workspaceSize, aclOpExecutor** executor) {
  return Plan("aclnnCumsum", workspaceSize, executor, [&](aclOpExecutor& plan) {
    constexpr DtypeSet kResults = kIntegers | kAllFloats | kComplex;
    const aclTensor& input = plan.Input("self", self, kNumbers);
    const aclTensor& sums = plan.Output("out", out, kResults);
    const int axis = ResolveAxis("dim", dim, input.rank());
    CheckDtypeAttribute("dtype", dtype, kResults, sums);
    CheckSameShape(sums, input);
    // Converting into the output, and summing there, needs no workspace.
    const aclTensor& terms = input.dtype() == dtype ? input : sums;
    l0op::ViewCopy(input, terms, plan);
    l0op::Rows(kernel::kCumsum, AxisSet().set(axis), {.inputs = {terms}, .outputs = {sums}}, plan);
  });
}

FOOTHILL_PHASE_2(aclnnArgMax)
FOOTHILL_PHASE_2(aclnnCumsum)
