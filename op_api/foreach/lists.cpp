#include "op_api/foreach/lists.h"

#include <absl/strings/str_cat.h>

#include <array>
#include <span>
#include <string>

#include "op_api/elementwise/family.h"
#include "op_host/core/scalar_list.h"
#include "op_host/elementwise.h"
#include "op_host/views.h"
#include "opdev/op_check.h"

namespace foothill {

using namespace op;

Foreach::Foreach(aclOpExecutor& plan, DtypeSet dtypes, std::initializer_list<NamedList> lists)
    : plan_(plan), dtypes_(dtypes), first_name_(lists.begin()->name) {
  for (const auto& [name, list] : lists) {
    const Tensors& members = operands_.emplace_back(plan.InputList(name, list, dtypes));
    if (first().empty()) Refuse(name, "hold at least one tensor", "none");
    CheckLength(name, members.size());
    CheckMembers(members);
  }
}

Foreach& Foreach::With(const char* name, const aclScalar* scalar) {
  const aclScalar& value = plan_.Scalar(name, scalar);
  for (const aclTensor* member : first()) {
    CheckScalarFits(name, value, member->dtype());
    CheckScalarKeepsSign(name, value, member->dtype());
  }
  operands_.push_back(Tensors(first().size(), &plan_.Constant(name, value)));
  return *this;
}

Foreach& Foreach::With(const char* name, const aclTensor* scalar) {
  const aclTensor& number = TakeNumbers(name, scalar);
  if (number.count() != 1) Refuse(name, "have one element", ToString(number.shape()));
  operands_.push_back(Tensors(first().size(), &plan_.View(number, {}, {})));
  return *this;
}

Foreach& Foreach::WithEach(const char* name, const aclScalarList* scalars) {
  const aclScalarList& given = TakeScalarList(name, scalars);
  CheckLength(name, given.size());
  Tensors& constants = operands_.emplace_back();
  for (size_t i = 0; i < given.size(); ++i) {
    const std::string member = absl::StrCat(name, "[", i, "]");
    const aclScalar& value = plan_.Scalar(member.c_str(), given[i]);
    CheckScalarFits(member.c_str(), value, first()[i]->dtype());
    constants.push_back(&plan_.Constant(name, value));
  }
  return *this;
}

Foreach& Foreach::WithEach(const char* name, const aclTensor* scalars) {
  const aclTensor& numbers = TakeNumbers(name, scalars);
  CheckRank(numbers, 1);
  CheckLength(name, numbers.dim(0));
  Tensors& views = operands_.emplace_back();
  for (int64_t i = 0; i < numbers.dim(0); ++i) views.push_back(&l0op::Select(numbers, 0, i, plan_));
  return *this;
}

Foreach::Tensors Foreach::TakeOutputs(const aclTensorList* out) const {
  Tensors outputs = plan_.OutputList("out", out, dtypes_);
  CheckLength("out", outputs.size());
  return outputs;
}

void Foreach::Apply(const kernel::ElementwiseOp& function, const aclTensorList* out) const {
  const Tensors outputs = TakeOutputs(out);
  CheckMembers(outputs);
  for (size_t i = 0; i < outputs.size(); ++i) {
    std::array<Operand, kernel::kMaxElementwiseInputs> inputs;
    for (size_t k = 0; k < operands_.size(); ++k) inputs.at(k) = operands_[k][i];
    // In 64 bits, so that a large scalar does not wrap before it is compared.
    const aclDataType dtype = kIntegers.Contains(outputs[i]->dtype()) ? ACL_INT64 : outputs[i]->dtype();
    l0op::Elementwise(function, dtype, std::span(inputs).first(operands_.size()), *outputs[i], plan_);
  }
}

void Foreach::CheckLength(const char* name, size_t length) const {
  if (length == first().size()) return;
  Refuse(name, absl::StrCat("have the length of ", first_name_, ", ", first().size()), absl::StrCat(length));
}

void Foreach::CheckMembers(const Tensors& members) const {
  for (size_t i = 0; i < members.size(); ++i) {
    CheckSameDtype(*members[i], *first()[i]);
    CheckSameShape(*members[i], *first()[i]);
  }
}

/// Phase 1 cannot see whether a float on the device is whole, so integers take only integers.
const aclTensor& Foreach::TakeNumbers(const char* name, const aclTensor* numbers) const {
  const aclTensor& taken = plan_.Input(name, numbers, kIntegers | kAllFloats);
  for (const aclTensor* member : first()) {
    if (kIntegers.Contains(member->dtype()) && !kIntegers.Contains(taken.dtype()))
      Refuse(name, absl::StrCat("have an integer dtype, as ", member->name(), " has"), ToString(taken.dtype()));
  }
  return taken;
}

}  // namespace foothill
