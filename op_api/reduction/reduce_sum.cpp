#include "aclnnop/aclnn_reduce_sum.h"

#include "op_host/reduction.h"
#include "op_kernel/reduction/reducers.h"
#include "opdev/op_check.h"
#include "opdev/op_entry.h"

using namespace op;
using namespace foothill;

aclnnStatus aclnnReduceSumGetWorkspaceSize(const aclTensor* self, const aclIntArray* dims, bool keepDims,
                                           aclDataType dtype, aclTensor* out, uint64_t* workspaceSize,
                                           aclOpExecutor** executor) {
  return Plan("aclnnReduceSum", workspaceSize, executor, [&](aclOpExecutor& plan) {
    const aclTensor& input = plan.Input("self", self, kNumbers);
    const aclTensor& sum = plan.Output("out", out, kNumbers);
    const AxisSet axes = ResolveAxes("dims", plan.Array("dims", dims), input.rank());
    CheckDtypeAttribute("dtype", dtype, kNumbers, sum);
    const Shape shape = l0op::ReducedShape(input.shape(), axes, keepDims);
    // Clients without tensors of rank 0 pass [1] for one.
    if (!shape.empty() || sum.shape() != Shape{1}) CheckShape(sum, shape);
    l0op::Reduce(kernel::kSum, dtype, input, axes, sum, plan);
  });
}

FOOTHILL_PHASE_2(aclnnReduceSum)
