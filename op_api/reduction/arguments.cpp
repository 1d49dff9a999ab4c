#include "op_api/reduction/arguments.h"

#include "op_host/reduction.h"
#include "opdev/op_check.h"

namespace op {

void CheckReducedShape(const aclTensor& out, const aclTensor& input, AxisSet axes, bool keep_dims) {
  const Shape shape = l0op::ReducedShape(input.shape(), axes, keep_dims);
  if (!shape.empty() || out.shape() != Shape{1}) CheckShape(out, shape);
}

AxisSet TakeReducedAxes(const char* name, const aclIntArray* dims, bool keep_dims, const aclTensor& input,
                        const aclTensor& out) {
  const AxisSet axes = ResolveAxes(name, aclOpExecutor::Array(name, dims), input.rank());
  CheckReducedShape(out, input, axes, keep_dims);
  return axes;
}

}  // namespace op
