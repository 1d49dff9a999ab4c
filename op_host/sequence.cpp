#include "op_host/sequence.h"

#include "op_host/views.h"
#include "op_kernel/generate/sequence.h"

namespace l0op {

void Sequence(const aclScalar& start, const aclScalar& step, const aclTensor& out, aclOpExecutor& plan) {
  plan.Record<foothill::kernel::Sequence>("Sequence", out) = {
      .dtype = out.dtype(),
      .count = out.count(),
      .first = 0,
      .whole = !op::kAllFloats.Contains(out.dtype()),
      .integers = {start.ToInt64(), step.ToInt64()},
      .reals = {start.ToDouble(), step.ToDouble()},
  };
}

void EvenlySpaced(double start, double end, const aclTensor& out, aclOpExecutor& plan) {
  const int64_t count = out.count();
  const double step = count > 1 ? (end - start) / static_cast<double>(count - 1) : 0;
  const auto fill = [&](int64_t position, int64_t length, double anchor, int64_t anchor_position) {
    if (length == 0) return;
    plan.Record<foothill::kernel::Sequence>("Sequence", Narrow(out, 0, position, length, plan)) = {
        .dtype = out.dtype(),
        .count = length,
        .first = position - anchor_position,
        .whole = false,
        .integers = {},
        .reals = {anchor, step},
    };
  };
  // Each half counts from its own end, so that both ends are exact.
  const int64_t half = count > 1 ? count / 2 : count;
  fill(0, half, start, 0);
  fill(half, count - half, end, count - 1);
}

}  // namespace l0op
