// Comparisons, limits and fills.

#include "op_kernel/elementwise/selection.h"
#include "aclnnop/aclnn_clamp.h"
#include "aclnnop/aclnn_eq_tensor.h"
#include "aclnnop/aclnn_fill_scalar.h"
#include "aclnnop/aclnn_gt_scalar.h"
#include "aclnnop/aclnn_logical_not.h"
#include "aclnnop/aclnn_masked_fill_scalar.h"
#include "aclnnop/aclnn_threshold.h"
#include "aclnnop/aclnn_zero.h"
#include "op_api/elementwise/family.h"
#include "op_host/elementwise.h"
#include "opdev/op_check.h"
#include "opdev/op_entry.h"

using namespace op;
using namespace foothill;

namespace {

constexpr Signature kLimited{kIntegers | kAllFloats};
constexpr Signature kNegation{kReals, kReals, Yields::kTruth};

}  // namespace

aclnnStatus aclnnEqTensorGetWorkspaceSize(const aclTensor* self, const aclTensor* other, aclTensor* out,
                                          uint64_t* workspaceSize, aclOpExecutor** executor) {
  return PlanPointwise("aclnnEqTensor", kernel::kEqual, {kAllDtypes, kAllDtypes, Yields::kTruth},
                       {{"self", self}, {"other", other}}, {"out", out}, workspaceSize, executor);
}

aclnnStatus aclnnGtScalarGetWorkspaceSize(const aclTensor* self, const aclScalar* other, aclTensor* out,
                                          uint64_t* workspaceSize, aclOpExecutor** executor) {
  return PlanPointwise("aclnnGtScalar", kernel::kGreater, {kReals | kWideUnsigned, kAllDtypes, Yields::kTruth},
                       {{"self", self}, {"other", other}}, {"out", out}, workspaceSize, executor);
}

aclnnStatus aclnnLogicalNotGetWorkspaceSize(const aclTensor* self, aclTensor* out, uint64_t* workspaceSize,
                                            aclOpExecutor** executor) {
  return PlanPointwise("aclnnLogicalNot", kernel::kLogicalNot, kNegation, {{"self", self}}, {"out", out}, workspaceSize,
                       executor);
}

aclnnStatus aclnnInplaceLogicalNotGetWorkspaceSize(aclTensor* selfRef, uint64_t* workspaceSize,
                                                   aclOpExecutor** executor) {
  return PlanPointwise("aclnnInplaceLogicalNot", kernel::kLogicalNot, kNegation, {{"selfRef", selfRef}}, kInPlace,
                       workspaceSize, executor);
}

aclnnStatus aclnnClampGetWorkspaceSize(const aclTensor* self, const aclScalar* clipValueMin,
                                       const aclScalar* clipValueMax, aclTensor* out, uint64_t* workspaceSize,
                                       aclOpExecutor** executor) {
  return Plan("aclnnClamp", workspaceSize, executor, [&](aclOpExecutor& plan) {
    const Term x("self", self);
    const Term least("clipValueMin", clipValueMin);
    const Term most("clipValueMax", clipValueMax);
    const Term y("out", out);
    if (clipValueMax == nullptr) return Pointwise(plan, {kReals}, {x, least}, y).Apply(kernel::kMaximum);
    if (clipValueMin == nullptr) return Pointwise(plan, {kReals}, {x, most}, y).Apply(kernel::kMinimum);
    Pointwise(plan, {kReals}, {x, least, most}, y).Apply(kernel::kClamp);
  });
}

aclnnStatus aclnnClampMinGetWorkspaceSize(const aclTensor* self, const aclScalar* clipValueMin, aclTensor* out,
                                          uint64_t* workspaceSize, aclOpExecutor** executor) {
  return PlanPointwise("aclnnClampMin", kernel::kMaximum, kLimited, {{"self", self}, {"clipValueMin", clipValueMin}},
                       {"out", out}, workspaceSize, executor);
}

aclnnStatus aclnnInplaceClampMaxGetWorkspaceSize(const aclTensor* selfRef, const aclScalar* clipValueMax,
                                                 uint64_t* workspaceSize, aclOpExecutor** executor) {
  return PlanPointwise("aclnnInplaceClampMax", kernel::kMinimum, kLimited,
                       {{"selfRef", selfRef}, {"clipValueMax", clipValueMax}}, kInPlace, workspaceSize, executor);
}

aclnnStatus aclnnInplaceThresholdGetWorkspaceSize(aclTensor* selfRef, const aclScalar* threshold,
                                                  const aclScalar* value, uint64_t* workspaceSize,
                                                  aclOpExecutor** executor) {
  return PlanPointwise("aclnnInplaceThreshold", kernel::kThreshold, kLimited,
                       {{"selfRef", selfRef}, {"threshold", threshold}, {"value", value}}, kInPlace, workspaceSize,
                       executor);
}

aclnnStatus aclnnInplaceMaskedFillScalarGetWorkspaceSize(aclTensor* selfRef, const aclTensor* mask,
                                                         const aclScalar* value, uint64_t* workspaceSize,
                                                         aclOpExecutor** executor) {
  return Plan("aclnnInplaceMaskedFillScalar", workspaceSize, executor, [&](aclOpExecutor& plan) {
    const aclTensor& x = plan.InOut("selfRef", selfRef, kReals);
    const aclTensor& where = plan.Input("mask", mask, kBool);
    CheckBroadcastsTo(where, x);
    const aclTensor& fill = plan.Constant("value", plan.Scalar("value", value).To(x.dtype()));
    l0op::Elementwise(kernel::kWhere, x.dtype(), {where, fill, x}, x, plan);
  });
}

aclnnStatus aclnnInplaceFillScalarGetWorkspaceSize(aclTensor* selfRef, const aclScalar* value, uint64_t* workspaceSize,
                                                   aclOpExecutor** executor) {
  return Plan("aclnnInplaceFillScalar", workspaceSize, executor, [&](aclOpExecutor& plan) {
    const aclTensor& x = plan.InOut("selfRef", selfRef, kAllDtypes);
    l0op::Fill(plan.Scalar("value", value), x, plan);
  });
}

aclnnStatus aclnnInplaceZeroGetWorkspaceSize(aclTensor* selfRef, uint64_t* workspaceSize, aclOpExecutor** executor) {
  return Plan("aclnnInplaceZero", workspaceSize, executor,
              [&](aclOpExecutor& plan) { l0op::Fill(aclScalar(0), plan.InOut("selfRef", selfRef, kAllDtypes), plan); });
}

FOOTHILL_PHASE_2(aclnnEqTensor)
FOOTHILL_PHASE_2(aclnnGtScalar)
FOOTHILL_PHASE_2(aclnnLogicalNot)
FOOTHILL_PHASE_2(aclnnInplaceLogicalNot)
FOOTHILL_PHASE_2(aclnnClamp)
FOOTHILL_PHASE_2(aclnnClampMin)
FOOTHILL_PHASE_2(aclnnInplaceClampMax)
FOOTHILL_PHASE_2(aclnnInplaceThreshold)
FOOTHILL_PHASE_2(aclnnInplaceMaskedFillScalar)
FOOTHILL_PHASE_2(aclnnInplaceFillScalar)
FOOTHILL_PHASE_2(aclnnInplaceZero)
