// Losses that compare each element with its target, and their gradients.
#include <initializer_list>

#include "aclnnop/aclnn_binary_cross_entropy.h"
#include "aclnnop/aclnn_binary_cross_entropy_backward.h"
#include "aclnnop/aclnn_binary_cross_entropy_with_logits.h"
#include "aclnnop/aclnn_mse_loss.h"
#include "aclnnop/aclnn_mse_loss_backward.h"
#include "op_api/loss/loss_reduction.h"
#include "op_host/elementwise.h"
#include "op_kernel/loss/pointwise_loss.h"
#include "opdev/op_check.h"
#include "opdev/op_entry.h"

using namespace op;
using namespace foothill;

namespace {

/// An optional factor of each element of `x`, which is 1 if absent.
const aclTensor& TakeLossWeight(const char* name, const aclTensor* weight, const aclTensor& x, aclOpExecutor& plan) {
  const aclTensor* given = plan.OptionalInput(name, weight, kFloats);
  if (given == nullptr) return plan.Constant(name, aclScalar(1.0F));
  CheckBroadcastsTo(*given, x);
  return *given;
}

/// Records `loss` of the inputs, which broadcast to `shape`, and its reduction into `out`.
void RecordPointwiseLoss(const kernel::ElementwiseOp& loss, std::initializer_list<Operand> inputs, const Shape& shape,
                         LossReduction reduction, const aclTensor& out, aclOpExecutor& plan) {
  if (reduction == LossReduction::kNone) {
    CheckShape(out, shape);
    return l0op::Elementwise(loss, ACL_FLOAT, inputs, out, plan);
  }
  const aclTensor& total = SoleElement(out, plan);
  const aclTensor& losses = plan.Temporary("losses", shape, ACL_FLOAT);
  l0op::Elementwise(loss, ACL_FLOAT, inputs, losses, plan);
  ReduceLosses(reduction, losses, total, plan);
}

/// The gradient of each element's loss is `gradient`, which broadcasts to `out`, times `scale`.
struct LossUpstream {
  const aclTensor& gradient;
  const aclTensor& scale;
};

LossUpstream UpstreamOfLosses(const aclTensor& gradient, LossReduction reduction, const aclTensor& out,
                              aclOpExecutor& plan) {
  const bool averaged = reduction == LossReduction::kMean && !out.IsEmpty();
  const aclTensor& scale =
      plan.Constant("scale", aclScalar(averaged ? 1 / static_cast<double>(out.count()) : 1.0).To(ACL_FLOAT));
  if (reduction != LossReduction::kNone && gradient.shape() == Shape{1}) return {SoleElement(gradient, plan), scale};
  CheckBroadcastsTo(gradient, out);
  return {gradient, scale};
}

}  // namespace

aclnnStatus aclnnMseLossGetWorkspaceSize(const aclTensor* self, const aclTensor* target, int64_t reduction,
                                         aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor) {
  return Plan("aclnnMseLoss", workspaceSize, executor, [&](aclOpExecutor& plan) {
    const aclTensor& x = plan.Input("self", self, kFloats);
    const aclTensor& t = plan.Input("target", target, kFloats);
    const aclTensor& loss = plan.Output("out", out, kFloats);
    RecordPointwiseLoss(kernel::kSquaredError, {x, t}, BroadcastShape(x, t), TakeLossReduction(reduction), loss, plan);
  });
}

aclnnStatus aclnnMseLossBackwardGetWorkspaceSize(const aclTensor* gradOutput, const aclTensor* self,
                                                 const aclTensor* target, int64_t reduction, aclTensor* out,
                                                 uint64_t* workspaceSize, aclOpExecutor** executor) {
  return Plan("aclnnMseLossBackward", workspaceSize, executor, [&](aclOpExecutor& plan) {
    const aclTensor& g = plan.Input("gradOutput", gradOutput, kFloats);
    const aclTensor& x = plan.Input("self", self, kFloats);
    const aclTensor& t = plan.Input("target", target, kFloats);
    const aclTensor& dx = plan.Output("out", out, kFloats);
    CheckShape(dx, BroadcastShape(x, t));
    const auto [upstream, scale] = UpstreamOfLosses(g, TakeLossReduction(reduction), dx, plan);
    l0op::Elementwise(kernel::kSquaredErrorGradient, ACL_FLOAT, {upstream, x, t, scale}, dx, plan);
  });
}

aclnnStatus aclnnBinaryCrossEntropyGetWorkspaceSize(const aclTensor* self, const aclTensor* target,
                                                    const aclTensor* weight, int64_t reduction, aclTensor* out,
                                                    uint64_t* workspaceSize, aclOpExecutor** executor) {
  return Plan("aclnnBinaryCrossEntropy", workspaceSize, executor, [&](aclOpExecutor& plan) {
    const aclTensor& x = plan.Input("self", self, kFloats);
    const aclTensor& t = plan.Input("target", target, kFloats);
    const aclTensor& w = TakeLossWeight("weight", weight, x, plan);
    const aclTensor& loss = plan.Output("out", out, kFloats);
    CheckSameShape(t, x);
    RecordPointwiseLoss(kernel::kBinaryCrossEntropy, {x, t, w}, x.shape(), TakeLossReduction(reduction), loss, plan);
  });
}

aclnnStatus aclnnBinaryCrossEntropyBackwardGetWorkspaceSize(const aclTensor* gradOutput, const aclTensor* self,
                                                            const aclTensor* target, const aclTensor* weightOptional,
                                                            int64_t reduction, aclTensor* out, uint64_t* workspaceSize,
                                                            aclOpExecutor** executor) {
  return Plan("aclnnBinaryCrossEntropyBackward", workspaceSize, executor, [&](aclOpExecutor& plan) {
    const aclTensor& g = plan.Input("gradOutput", gradOutput, kFloats);
    const aclTensor& x = plan.Input("self", self, kFloats);
    const aclTensor& t = plan.Input("target", target, kFloats);
    const aclTensor& w = TakeLossWeight("weightOptional", weightOptional, x, plan);
    const aclTensor& dx = plan.Output("out", out, kFloats);
    CheckSameShape(t, x);
    CheckSameShape(dx, x);
    const auto [upstream, scale] = UpstreamOfLosses(g, TakeLossReduction(reduction), dx, plan);
    l0op::Elementwise(kernel::kBinaryCrossEntropyGradient, ACL_FLOAT, {upstream, x, t, w, scale}, dx, plan);
  });
}

aclnnStatus aclnnBinaryCrossEntropyWithLogitsGetWorkspaceSize(const aclTensor* self, const aclTensor* target,
                                                              const aclTensor* weightOptional,
                                                              const aclTensor* posWeightOptional, int64_t reduction,
                                                              aclTensor* out, uint64_t* workspaceSize,
                                                              aclOpExecutor** executor) {
  return Plan("aclnnBinaryCrossEntropyWithLogits", workspaceSize, executor, [&](aclOpExecutor& plan) {
    const aclTensor& x = plan.Input("self", self, kFloats);
    const aclTensor& t = plan.Input("target", target, kFloats);
    const aclTensor& w = TakeLossWeight("weightOptional", weightOptional, x, plan);
    const aclTensor& positive = TakeLossWeight("posWeightOptional", posWeightOptional, x, plan);
    const aclTensor& loss = plan.Output("out", out, kFloats);
    CheckSameShape(t, x);
    RecordPointwiseLoss(kernel::kBinaryCrossEntropyOfLogits, {x, t, w, positive}, x.shape(),
                        TakeLossReduction(reduction), loss, plan);
  });
}

FOOTHILL_PHASE_2(aclnnMseLoss)
FOOTHILL_PHASE_2(aclnnMseLossBackward)
FOOTHILL_PHASE_2(aclnnBinaryCrossEntropy)
FOOTHILL_PHASE_2(aclnnBinaryCrossEntropyBackward)
FOOTHILL_PHASE_2(aclnnBinaryCrossEntropyWithLogits)
