#include "aclnnop/aclnn_embedding.h"
#include "aclnnop/aclnn_gather_v2.h"
#include "aclnnop/aclnn_index_select.h"

#include "op_host/indexing.h"
#include "op_host/views.h"
#include "opdev/op_check.h"
#include "opdev/op_entry.h"

using namespace op;

namespace {

/// `out` has the shape of `table`, with that of `index` in place of `axis`.
void Gather(const aclTensor& table, int axis, const aclTensor& index, const aclTensor& out, aclOpExecutor& plan) {
  CheckSameDtype(out, table);
  CheckRank(index, 0, kMaxRank + 1 - table.rank());
  Shape shape = table.shape().Slice(0, axis);
  for (const int64_t extent : index.shape()) shape.push_back(extent);
  for (const int64_t extent : table.shape().Slice(axis + 1, table.rank())) shape.push_back(extent);
  CheckShape(out, shape);
  l0op::GatherSlices(table, axis, index, out, plan);
}

}  // namespace

aclnnStatus aclnnGatherV2GetWorkspaceSize(const aclTensor* self, int64_t dim, const aclTensor* index, aclTensor* out,
                                          uint64_t* workspaceSize, aclOpExecutor** executor) {
  return Plan("aclnnGatherV2", workspaceSize, executor, [&](aclOpExecutor& plan) {
    const aclTensor& table = l0op::AtLeastRank(plan.Input("self", self, kNumbers), 1, plan);
    const aclTensor& positions = plan.Input("index", index, l0op::kIndexDtypes);
    const aclTensor& result = plan.Output("out", out, kNumbers);
    Gather(table, ResolveAxis("dim", dim, table.rank()), positions, result, plan);
  });
}

FOOTHILL_PHASE_2(aclnnGatherV2)

aclnnStatus aclnnIndexSelectGetWorkspaceSize(const aclTensor* self, int64_t dim, const aclTensor* index, aclTensor* out,
                                             uint64_t* workspaceSize, aclOpExecutor** executor) {
  return Plan("aclnnIndexSelect", workspaceSize, executor, [&](aclOpExecutor& plan) {
    const aclTensor& table = l0op::AtLeastRank(plan.Input("self", self, kAllDtypes), 1, plan);
    const aclTensor& positions = plan.Input("index", index, l0op::kIndexDtypes);
    const aclTensor& result = l0op::AtLeastRank(plan.Output("out", out, kAllDtypes), 1, plan);
    CheckRank(positions, 0, 1);
    Gather(table, ResolveAxis("dim", dim, table.rank()), l0op::AtLeastRank(positions, 1, plan), result, plan);
  });
}

FOOTHILL_PHASE_2(aclnnIndexSelect)

aclnnStatus aclnnEmbeddingGetWorkspaceSize(const aclTensor* weight, const aclTensor* indices, const aclTensor* out,
                                           uint64_t* workspaceSize, aclOpExecutor** executor) {
  return Plan("aclnnEmbedding", workspaceSize, executor, [&](aclOpExecutor& plan) {
    const aclTensor& table = plan.Input("weight", weight, kNumbers);
    const aclTensor& positions = plan.Input("indices", indices, l0op::kIndexDtypes);
    const aclTensor& result = plan.Output("out", out, kNumbers);
    CheckRank(table, 2);
    Gather(table, 0, positions, result, plan);
  });
}

FOOTHILL_PHASE_2(aclnnEmbedding)
