// The sum of a list of tensors.
#include "aclnn_kernels/contiguous.h"
#include "aclnnop/aclnn_sum.h"
#include "op_host/elementwise.h"
#include "op_kernel/elementwise/arithmetic.h"
#include "op_kernel/tile/convert.h"
#include "opdev/op_check.h"
#include "opdev/op_entry.h"

using namespace op;
using namespace foothill;

aclnnStatus aclnnSumGetWorkspaceSize(const aclTensorList* tensors, aclTensor* out, uint64_t* workspaceSize,
                                     aclOpExecutor** executor) {
  return Plan("aclnnSum", workspaceSize, executor, [=](aclOpExecutor& plan) {
    const std::vector<const aclTensor*> terms = plan.InputList("tensors", tensors, kIntegers | kAllFloats);
    const aclTensor& sum = plan.Output("out", out, kIntegers | kAllFloats);
    if (terms.empty()) Refuse("tensors", "hold at least one tensor", "none");
    for (const aclTensor* term : terms) CheckSameDtype(*term, sum);
    CheckShape(sum, BroadcastShape(terms.data(), terms.size()));
    if (terms.size() == 1) return l0op::ViewCopy(*terms.front(), sum, plan);

    // Only the last addition writes `out`, which is thus rounded once and may be any of the terms.
    const aclDataType wide = kernel::ComputeDtype(sum.dtype());
    const aclTensor& partial = plan.Temporary("partial sum", sum.shape(), wide);
    for (size_t i = 1; i < terms.size(); ++i) {
      l0op::Elementwise(kernel::kAdd, wide, {i == 1 ? terms[0] : &partial, terms[i]},
                        i + 1 == terms.size() ? sum : partial, plan);
    }
  });
}

FOOTHILL_PHASE_2(aclnnSum)
