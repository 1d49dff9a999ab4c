// The operators on the reduction driver.
#include <cmath>

#include "aclnnop/aclnn_mean.h"
#include "aclnnop/aclnn_norm.h"
#include "aclnnop/aclnn_reduce_sum.h"
#include "op_api/reduction/arguments.h"
#include "op_host/reduction.h"
#include "op_kernel/reduction/reducers.h"
#include "opdev/op_check.h"
#include "opdev/op_entry.h"

using namespace op;
using namespace foothill;

namespace {

/// The form (self, dims, keepDims, dtype, out), whose `dtype` is one of `results`.
void ReduceAs(const kernel::ReductionOp& reducer, DtypeSet results, const aclTensor* self, const char* dims_name,
              const aclIntArray* dims, bool keep_dims, aclDataType dtype, const aclTensor* out, aclOpExecutor& plan) {
  const aclTensor& input = plan.Input("self", self, kNumbers);
  const aclTensor& result = plan.Output("out", out, results);
  CheckDtypeAttribute("dtype", dtype, results, result);
  l0op::Reduce(reducer, dtype, input, TakeReducedAxes(dims_name, dims, keep_dims, input, result), result, plan);
}

const kernel::ReductionOp& NormFor(double p) {
  if (std::isnan(p)) Refuse("pScalar", "be a number", "NaN");
  if (std::isinf(p)) return p > 0 ? kernel::kNormLargest : kernel::kNormSmallest;
  if (p == 0) return kernel::kNormZero;
  if (p == 1) return kernel::kNormOne;
  return p == 2 ? kernel::kNormTwo : kernel::kNormPower;
}

}  // namespace

aclnnStatus aclnnReduceSumGetWorkspaceSize(const aclTensor* self, const aclIntArray* dims, bool keepDims,
                                           aclDataType dtype, aclTensor* out, uint64_t* workspaceSize,
                                           aclOpExecutor** executor) {
  return Plan("aclnnReduceSum", workspaceSize, executor, [&](aclOpExecutor& plan) {
    ReduceAs(kernel::kSum, kNumbers, self, "dims", dims, keepDims, dtype, out, plan);
  });
}

aclnnStatus aclnnMeanGetWorkspaceSize(const aclTensor* self, const aclIntArray* dim, bool keepDim, aclDataType dtype,
                                      aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor) {
  return Plan("aclnnMean", workspaceSize, executor, [&](aclOpExecutor& plan) {
    ReduceAs(kernel::kMean, kIntegers | kAllFloats | kComplex, self, "dim", dim, keepDim, dtype, out, plan);
  });
}

aclnnStatus aclnnNormGetWorkspaceSize(const aclTensor* self, const aclScalar* pScalar, const aclIntArray* dim,
                                      bool keepdim, aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor) {
  return Plan("aclnnNorm", workspaceSize, executor, [&](aclOpExecutor& plan) {
    const aclTensor& input = plan.Input("self", self, kFloats);
    const aclTensor& norm = plan.Output("out", out, kFloats);
    const double p = plan.Scalar("pScalar", pScalar, kReals).ToDouble();
    l0op::Reduce(NormFor(p), ACL_FLOAT, input, TakeReducedAxes("dim", dim, keepdim, input, norm), norm, plan, p);
  });
}

FOOTHILL_PHASE_2(aclnnReduceSum)
FOOTHILL_PHASE_2(aclnnMean)
FOOTHILL_PHASE_2(aclnnNorm)
