#include "aclnnop/aclnn_group_norm.h"

#include <absl/strings/str_cat.h>

#include "op_host/norm.h"
#include "opdev/op_check.h"
#include "opdev/op_entry.h"

using namespace op;

namespace {

void CheckAgrees(const char* argument, int64_t value, int64_t actual, const aclTensor& x) {
  if (value == actual) return;
  Refuse(argument, absl::StrCat("be ", actual, " for self of shape ", ToString(x.shape())), absl::StrCat(value));
}

}  // namespace

aclnnStatus aclnnGroupNormGetWorkspaceSize(const aclTensor* self, const aclTensor* gamma, const aclTensor* beta,
                                           int64_t N, int64_t C, int64_t HxW, int64_t group, double eps, aclTensor* out,
                                           aclTensor* meanOut, aclTensor* rstdOut, uint64_t* workspaceSize,
                                           aclOpExecutor** executor) {
  return Plan("aclnnGroupNorm", workspaceSize, executor, [&](aclOpExecutor& plan) {
    const aclTensor& x = plan.Input("self", self, kFloats);
    const aclTensor* scale = plan.OptionalInput("gamma", gamma, kFloats);
    const aclTensor* shift = plan.OptionalInput("beta", beta, kFloats);
    const aclTensor& y = plan.Output("out", out, kFloats);
    const aclTensor& mean = plan.Output("meanOut", meanOut, kFloats);
    const aclTensor& rstd = plan.Output("rstdOut", rstdOut, kFloats);
    CheckRank(x, 2, kMaxRank);
    CheckAgrees("N", N, x.dim(0), x);
    CheckAgrees("C", C, x.dim(1), x);
    CheckAgrees("HxW", HxW, x.shape().Slice(2, x.rank()).Count(), x);
    if (group < 1 || C % group != 0)
      Refuse("group", absl::StrCat("be a positive divisor of C, ", C), absl::StrCat(group));
    for (const aclTensor* parameter : {scale, shift}) {
      if (parameter != nullptr) CheckShape(*parameter, {C});
    }
    CheckNonNegative("eps", eps);
    CheckSameShape(y, x);
    CheckShape(mean, {N, group});
    CheckShape(rstd, {N, group});
    l0op::GroupNorm(x, group, scale, shift, eps, y, mean, rstd, plan);
  });
}

FOOTHILL_PHASE_2(aclnnGroupNorm)
