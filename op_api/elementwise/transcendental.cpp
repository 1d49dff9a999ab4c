// Roots, powers, logarithms and trigonometry.
#include "op_kernel/elementwise/transcendental.h"
#include "aclnnop/aclnn_cos.h"
#include "aclnnop/aclnn_exp.h"
#include "aclnnop/aclnn_log.h"
#include "aclnnop/aclnn_pow.h"
#include "aclnnop/aclnn_pow_tensor_tensor.h"
#include "aclnnop/aclnn_sin.h"
#include "aclnnop/aclnn_sqrt.h"
#include "aclnnop/aclnn_tanh.h"
#include "op_api/elementwise/family.h"
#include "opdev/op_entry.h"

using namespace op;
using namespace foothill;

namespace {

constexpr Signature kAnalytic{kNumbers, kAllFloats | kComplex, Yields::kInexact};
constexpr DtypeSet kPowerInputs = kIntegers | kAllFloats | kComplex;

}  // namespace

aclnnStatus aclnnSqrtGetWorkspaceSize(const aclTensor* self, aclTensor* out, uint64_t* workspaceSize,
                                      aclOpExecutor** executor) {
  return PlanPointwise("aclnnSqrt", kernel::kSqrt, kAnalytic, {{"self", self}}, {"out", out}, workspaceSize, executor);
}

aclnnStatus aclnnExpGetWorkspaceSize(const aclTensor* self, aclTensor* out, uint64_t* workspaceSize,
                                     aclOpExecutor** executor) {
  return PlanPointwise("aclnnExp", kernel::kExp, kAnalytic, {{"self", self}}, {"out", out}, workspaceSize, executor);
}

aclnnStatus aclnnInplaceExpGetWorkspaceSize(aclTensor* selfRef, uint64_t* workspaceSize, aclOpExecutor** executor) {
  return PlanPointwise("aclnnInplaceExp", kernel::kExp, kAnalytic, {{"selfRef", selfRef}}, kInPlace, workspaceSize,
                       executor);
}

aclnnStatus aclnnLogGetWorkspaceSize(const aclTensor* self, aclTensor* out, uint64_t* workspaceSize,
                                     aclOpExecutor** executor) {
  return PlanPointwise("aclnnLog", kernel::kLog, kAnalytic, {{"self", self}}, {"out", out}, workspaceSize, executor);
}

aclnnStatus aclnnSinGetWorkspaceSize(const aclTensor* self, aclTensor* out, uint64_t* workspaceSize,
                                     aclOpExecutor** executor) {
  return PlanPointwise("aclnnSin", kernel::kSin, kAnalytic, {{"self", self}}, {"out", out}, workspaceSize, executor);
}

aclnnStatus aclnnInplaceSinGetWorkspaceSize(aclTensor* selfRef, uint64_t* workspaceSize, aclOpExecutor** executor) {
  return PlanPointwise("aclnnInplaceSin", kernel::kSin, kAnalytic, {{"selfRef", selfRef}}, kInPlace, workspaceSize,
                       executor);
}

aclnnStatus aclnnCosGetWorkspaceSize(const aclTensor* input, aclTensor* out, uint64_t* workspaceSize,
                                     aclOpExecutor** executor) {
  return PlanPointwise("aclnnCos", kernel::kCos, kAnalytic, {{"input", input}}, {"out", out}, workspaceSize, executor);
}

aclnnStatus aclnnInplaceCosGetWorkspaceSize(aclTensor* inputRef, uint64_t* workspaceSize, aclOpExecutor** executor) {
  return PlanPointwise("aclnnInplaceCos", kernel::kCos, kAnalytic, {{"inputRef", inputRef}}, kInPlace, workspaceSize,
                       executor);
}

aclnnStatus aclnnTanhGetWorkspaceSize(const aclTensor* self, aclTensor* out, uint64_t* workspaceSize,
                                      aclOpExecutor** executor) {
  return PlanPointwise("aclnnTanh", kernel::kTanh, {kBool | kIntegers | kFloats, kFloats, Yields::kInexact},
                       {{"self", self}}, {"out", out}, workspaceSize, executor);
}

aclnnStatus aclnnPowScalarTensorGetWorkspaceSize(const aclScalar* self, const aclTensor* exponent, const aclTensor* out,
                                                 uint64_t* workspaceSize, aclOpExecutor** executor) {
  return PlanPointwise("aclnnPowScalarTensor", kernel::kPow, {kPowerInputs, kPowerInputs | kWideUnsigned},
                       {{"self", self}, {"exponent", exponent}}, {"out", out}, workspaceSize, executor);
}

aclnnStatus aclnnInplacePowTensorTensorGetWorkspaceSize(const aclTensor* self, const aclTensor* exponent,
                                                        uint64_t* workspaceSize, aclOpExecutor** executor) {
  return PlanPointwise("aclnnInplacePowTensorTensor", kernel::kPow, {kPowerInputs},
                       {{"self", self}, {"exponent", exponent}}, kInPlace, workspaceSize, executor);
}

FOOTHILL_PHASE_2(aclnnSqrt)
FOOTHILL_PHASE_2(aclnnExp)
FOOTHILL_PHASE_2(aclnnInplaceExp)
FOOTHILL_PHASE_2(aclnnLog)
FOOTHILL_PHASE_2(aclnnSin)
FOOTHILL_PHASE_2(aclnnInplaceSin)
FOOTHILL_PHASE_2(aclnnCos)
FOOTHILL_PHASE_2(aclnnInplaceCos)
FOOTHILL_PHASE_2(aclnnTanh)
FOOTHILL_PHASE_2(aclnnPowScalarTensor)
FOOTHILL_PHASE_2(aclnnInplacePowTensorTensor)
