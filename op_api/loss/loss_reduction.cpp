#include "op_api/loss/loss_reduction.h"

#include "opdev/op_check.h"

namespace op {

LossReduction TakeLossReduction(int64_t reduction) {
  if (reduction < 0 || reduction > 2)
    Refuse("reduction", "be 0 (none), 1 (mean) or 2 (sum)", std::to_string(reduction));
  return static_cast<LossReduction>(reduction);
}

const aclTensor& SoleElement(const aclTensor& tensor, aclOpExecutor& plan) {
  if (tensor.rank() > 1 || tensor.count() != 1) Refuse(tensor.name(), "have shape [] or [1]", ToString(tensor.shape()));
  return plan.View(tensor, {}, {});
}

}  // namespace op
