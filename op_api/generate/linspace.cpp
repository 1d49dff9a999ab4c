#include "aclnnop/aclnn_linspace.h"

#include <cmath>

#include "aclnn_kernels/contiguous.h"
#include "op_host/sequence.h"
#include "opdev/op_check.h"
#include "opdev/op_entry.h"

using namespace op;

aclnnStatus aclnnLinspaceGetWorkspaceSize(const aclScalar* start, const aclScalar* end, int64_t steps, aclTensor* out,
                                          uint64_t* workspaceSize, aclOpExecutor** executor) {
  return Plan("aclnnLinspace", workspaceSize, executor, [&](aclOpExecutor& plan) {
    const aclScalar& first = plan.Scalar("start", start, kReals);
    const aclScalar& last = plan.Scalar("end", end, kReals);
    const aclTensor& sequence = plan.Output("out", out, kIntegers | kAllFloats);
    CheckRange("steps", steps, 0, kMaxElements);
    CheckShape(sequence, {steps});

    const auto value_of = [&](const aclScalar& bound) {
      return kIntegers.Contains(sequence.dtype()) ? std::trunc(bound.ToDouble()) : bound.ToDouble();
    };
    const aclTensor& dense = l0op::DenseResult(sequence, plan);
    l0op::EvenlySpaced(value_of(first), value_of(last), dense, plan);
    l0op::ViewCopy(dense, sequence, plan);
  });
}

FOOTHILL_PHASE_2(aclnnLinspace)
