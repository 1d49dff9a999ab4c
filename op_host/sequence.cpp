#include "op_host/sequence.h"

#include "op_kernel/generate/sequence.h"

namespace l0op {

void Sequence(const aclScalar& start, const aclScalar& step, const aclTensor& out, aclOpExecutor& plan) {
  plan.Record<foothill::kernel::Sequence>("Sequence", out) = {
      .dtype = out.dtype(),
      .count = out.count(),
      .integers = {start.ToInt64(), step.ToInt64()},
      .reals = {start.ToDouble(), step.ToDouble()},
  };
}

}  // namespace l0op
