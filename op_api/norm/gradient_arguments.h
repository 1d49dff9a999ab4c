// The arguments that the backward norms share.
#pragma once

#include <array>

#include "op_host/norm_gradients.h"
#include "opdev/op_executor.h"

namespace op {

struct GradientArgument {
  const char* name;
  const aclTensor* tensor;
};

/// Takes the gradients of the input, gamma and beta that `outputMask` asks for, and checks their shapes and `dy`.
l0op::NormGradients TakeNormGradients(const aclBoolArray* outputMask, const std::array<GradientArgument, 3>& outputs,
                                      const aclTensor& dy, const aclTensor& x, const Shape& parameter_shape,
                                      aclOpExecutor& plan);

}  // namespace op
