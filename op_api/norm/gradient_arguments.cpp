#include "op_api/norm/gradient_arguments.h"

#include <string>

#include "opdev/op_check.h"

namespace op {

l0op::NormGradients TakeNormGradients(const aclBoolArray* outputMask, const std::array<GradientArgument, 3>& outputs,
                                      const aclTensor& dy, const aclTensor& x, const Shape& parameter_shape,
                                      aclOpExecutor& plan) {
  CheckSameShape(dy, x);
  CheckSameDtype(dy, x);
  const aclBoolArray& mask = aclOpExecutor::Array("outputMask", outputMask);
  if (mask.size() != outputs.size()) Refuse("outputMask", "have length 3", std::to_string(mask.size()));
  const auto take = [&](size_t i, const Shape& shape) -> const aclTensor* {
    if (!mask[i]) {
      plan.OptionalOutput(outputs[i].name, outputs[i].tensor, kAllDtypes);  // it keeps its number
      return nullptr;
    }
    const aclTensor& gradient = plan.Output(outputs[i].name, outputs[i].tensor, kFloats);
    CheckShape(gradient, shape);
    return &gradient;
  };
  return {take(0, x.shape()), take(1, parameter_shape), take(2, parameter_shape)};
}

}  // namespace op
