#include "aclnnop/aclnn_add.h"

#include "op_api/elementwise/binary.h"
#include "op_host/elementwise.h"
#include "op_kernel/elementwise/arithmetic.h"
#include "opdev/op_check.h"
#include "opdev/op_entry.h"

using namespace op;
using namespace foothill;

namespace {

void Add(aclOpExecutor& plan, const Binary& x, const aclScalar* alpha) {
  const aclScalar& scale = plan.Scalar("alpha", alpha);
  if (scale.ToComplex() == 1.0) return l0op::Elementwise(kernel::kAdd, x.result, {x.self, x.other}, x.out, plan);
  CheckScalarFits("alpha", scale, x.result);
  const aclTensor& factor = plan.Constant("alpha", x.result == ACL_BOOL ? aclScalar(scale.ToDouble() != 0) : scale);
  l0op::Elementwise(kernel::kAddScaled, x.result, {x.self, x.other, factor}, x.out, plan);
}

}  // namespace

aclnnStatus aclnnAddGetWorkspaceSize(const aclTensor* self, const aclTensor* other, const aclScalar* alpha,
                                     aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor) {
  return Plan("aclnnAdd", workspaceSize, executor,
              [&](aclOpExecutor& plan) { Add(plan, TakeBinary(plan, self, other, out, kNumbers), alpha); });
}

aclnnStatus aclnnAddsGetWorkspaceSize(const aclTensor* self, const aclScalar* other, const aclScalar* alpha,
                                      aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor) {
  return Plan("aclnnAdds", workspaceSize, executor,
              [&](aclOpExecutor& plan) { Add(plan, TakeBinary(plan, self, other, out, kNumbers), alpha); });
}

aclnnStatus aclnnInplaceAddGetWorkspaceSize(const aclTensor* selfRef, const aclTensor* other, const aclScalar* alpha,
                                            uint64_t* workspaceSize, aclOpExecutor** executor) {
  return Plan("aclnnInplaceAdd", workspaceSize, executor,
              [&](aclOpExecutor& plan) { Add(plan, TakeBinary(plan, selfRef, other, kNumbers), alpha); });
}

aclnnStatus aclnnInplaceAddsGetWorkspaceSize(const aclTensor* selfRef, const aclScalar* other, const aclScalar* alpha,
                                             uint64_t* workspaceSize, aclOpExecutor** executor) {
  return Plan("aclnnInplaceAdds", workspaceSize, executor,
              [&](aclOpExecutor& plan) { Add(plan, TakeBinary(plan, selfRef, other, kReals), alpha); });
}

FOOTHILL_PHASE_2(aclnnAdd)
FOOTHILL_PHASE_2(aclnnAdds)
FOOTHILL_PHASE_2(aclnnInplaceAdd)
FOOTHILL_PHASE_2(aclnnInplaceAdds)
