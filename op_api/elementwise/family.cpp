#include "op_api/elementwise/family.h"

#include <algorithm>
#include <limits>
#include <span>
#include <string>
#include <utility>

#include "op_host/elementwise.h"
#include "opdev/op_check.h"
#include "opdev/op_entry.h"

namespace foothill {

using namespace op;

namespace {

/// A comparison sees a scalar as a tensor of `dtype` would hold it: rounded, so that a FLOAT16 0.1 equals 0.1, and
/// infinite if it is beyond the range. Integer types have no infinity, so theirs is a DOUBLE.
aclScalar AsElementOf(aclDataType dtype, const aclScalar& value) {
  const aclScalar element = value.To(dtype);
  const bool wrapped = kAllIntegers.Contains(dtype) && element.ToDouble() != value.ToDouble();
  return wrapped ? aclScalar(value.ToDouble() * std::numeric_limits<double>::infinity()) : element;
}

}  // namespace

void CheckScalarKeepsSign(const char* name, const aclScalar& value, aclDataType result) {
  if (value.dtype() != ACL_UINT64 || value.ToInt64() >= 0 || result == ACL_UINT64 || !kAllIntegers.Contains(result))
    return;
  Refuse(name, "be below 2^63 for a result of dtype " + ToString(result),
         std::to_string(static_cast<uint64_t>(value.ToInt64())));
}

Pointwise::Pointwise(aclOpExecutor& plan, const Signature& signature, std::initializer_list<Term> terms,
                     const Term& out)
    : plan_(plan), count_(terms.size()), result_(ACL_DT_UNDEFINED) {
  const bool in_place = &out == &kInPlace;
  const aclTensor* first = nullptr;
  bool has_scalars = false;
  auto* operand = operands_.begin();
  for (const Term& term : terms) {
    has_scalars |= term.is_scalar;
    if (term.is_scalar) {
      *operand++ = nullptr;
    } else if (first == nullptr) {
      first = *operand++ = in_place ? &plan.InOut(term.name, term.tensor, signature.inputs & signature.outputs)
                                    : &plan.Input(term.name, term.tensor, signature.inputs);
      result_ = first->dtype();
    } else {
      const aclTensor& tensor = *(*operand++ = &plan.Input(term.name, term.tensor, signature.inputs));
      if (tensor.dtype() != result_) result_ = PromoteType(result_, CommonDtype(*first, tensor));
    }
  }
  out_ = in_place ? first : &plan.Output(out.name, out.tensor, signature.outputs);
  CheckShapes(in_place);
  if (has_scalars) TakeScalars(terms, signature);
  if (signature.yields == Yields::kInexact && !(kAllFloats | kComplex).Contains(result_)) {
    result_ = BitsOf(out_->dtype()) >= 64 && signature.inputs.Contains(ACL_DOUBLE) ? ACL_DOUBLE : ACL_FLOAT;
  }
  if (signature.yields != Yields::kTruth && out_->dtype() != result_) CheckCastable(result_, *out_);
}

void Pointwise::CheckShapes(bool in_place) const {
  const auto tensors = std::span(operands_).first(count_);
  if (std::ranges::all_of(tensors, [&](const aclTensor* x) { return x == nullptr || x->shape() == out_->shape(); }))
    return;
  for (const aclTensor* tensor : tensors) {
    if (in_place && tensor != nullptr) CheckBroadcastsTo(*tensor, *out_);
  }
  CheckShape(*out_, BroadcastShape(tensors.data(), tensors.size()));
}

void Pointwise::TakeScalars(std::initializer_list<Term> terms, const Signature& signature) {
  for (size_t i = 0; i < count_; ++i) {
    const Term& term = terms.begin()[i];
    if (!term.is_scalar) continue;
    aclScalar value = plan_.Scalar(term.name, term.scalar,
                                   signature.inputs.Contains(ACL_COMPLEX64) ? kAllDtypes : kReals | kWideUnsigned);
    const aclDataType promoted = PromoteScalarType(result_, value.dtype());
    result_ = promoted != ACL_DT_UNDEFINED ? promoted : ACL_DOUBLE;
    if (signature.yields == Yields::kTruth) {
      value = AsElementOf(result_, value);
      result_ = value.dtype();
    } else if (kAllIntegers.Contains(result_) && BitsOf(result_) < 64 && !std::in_range<int32_t>(value.ToInt64())) {
      result_ = ACL_INT64;  // narrow integers are computed in 32 bits, in which the scalar would wrap
    }
    CheckScalarKeepsSign(term.name, value, result_);
    operands_[i] = &plan_.Constant(term.name, value);
  }
}

Pointwise& Pointwise::With(const char* name, const aclScalar* attribute) {
  const aclScalar& value = plan_.Scalar(name, attribute);
  CheckScalarFits(name, value, result_);
  operands_.at(count_++) = &plan_.Constant(name, result_ == ACL_BOOL ? value.To(ACL_BOOL) : value);
  return *this;
}

void Pointwise::Apply(const kernel::ElementwiseOp& function) const {
  std::array<Operand, kernel::kMaxElementwiseInputs> inputs;
  std::ranges::copy(operands_, inputs.begin());
  l0op::Elementwise(function, result_, std::span(inputs).first(count_), *out_, plan_);
}

aclnnStatus PlanPointwise(const char* name, const kernel::ElementwiseOp& function, const Signature& signature,
                          std::initializer_list<Term> terms, const Term& out, uint64_t* workspaceSize,
                          aclOpExecutor** executor) {
  return Plan(name, workspaceSize, executor,
              [&](aclOpExecutor& plan) { Pointwise(plan, signature, terms, out).Apply(function); });
}

}  // namespace foothill
