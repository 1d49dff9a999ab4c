#include "aclnnop/aclnn_flatten.h"

#include <algorithm>

#include "aclnn_kernels/contiguous.h"
#include "opdev/op_check.h"
#include "opdev/op_entry.h"

using namespace op;

aclnnStatus aclnnFlattenGetWorkspaceSize(const aclTensor* self, int64_t axis, aclTensor* out, uint64_t* workspaceSize,
                                         aclOpExecutor** executor) {
  return Plan("aclnnFlatten", workspaceSize, executor, [&](aclOpExecutor& plan) {
    constexpr DtypeSet kDtypes = kBool | kAllIntegers | kFloats;
    const aclTensor& from = plan.Input("self", self, kDtypes);
    const aclTensor& matrix = plan.Output("out", out, kDtypes);
    const int rank = from.rank();
    CheckRange("axis", axis, -std::max(rank, 1), rank);
    const int cut = axis == rank ? rank : ResolveAxis("axis", axis, rank);
    const Shape outer = from.shape().Slice(0, cut);
    const Shape inner = from.shape().Slice(cut, rank);
    CheckSameDtype(matrix, from);
    CheckShape(matrix, {outer.Count(), inner.Count()});
    if (matrix.IsEmpty()) return;

    // Axes cannot always be merged in a view, but they can always be split.
    Strides strides;
    for (const int side : {0, 1}) {
      const int64_t unit = matrix.dim(side) > 1 ? matrix.stride(side) : 0;
      for (const int64_t stride : DenseStrides(side == 0 ? outer : inner)) strides.push_back(stride * unit);
    }
    l0op::ViewCopy(from, plan.View(matrix, from.shape(), strides), plan);
  });
}

FOOTHILL_PHASE_2(aclnnFlatten)
