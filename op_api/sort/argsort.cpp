#include "aclnnop/aclnn_argsort.h"

#include "op_host/sort.h"
#include "op_host/views.h"
#include "opdev/op_check.h"
#include "opdev/op_entry.h"

using namespace op;

aclnnStatus aclnnArgsortGetWorkspaceSize(const aclTensor* self, int64_t dim, bool descending, aclTensor* out,
                                         uint64_t* workspaceSize, aclOpExecutor** executor) {
  return Plan("aclnnArgsort", workspaceSize, executor, [&](aclOpExecutor& plan) {
    const aclTensor& keys = plan.Input("self", self, kAllIntegers | kFloats);
    const aclTensor& order = plan.Output("out", out, {ACL_INT64});
    const int axis = ResolveAxis("dim", dim, keys.rank());
    CheckSameShape(order, keys);
    l0op::Argsort(l0op::AtLeastRank(keys, 1, plan), axis, descending, l0op::AtLeastRank(order, 1, plan), plan);
  });
}

FOOTHILL_PHASE_2(aclnnArgsort)
