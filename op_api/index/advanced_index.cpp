#include "aclnnop/aclnn_index.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <span>
#include <vector>

#include "op_host/compaction.h"
#include "op_host/indexing.h"
#include "op_host/views.h"
#include "opdev/op_check.h"
#include "opdev/op_entry.h"

using namespace op;
using l0op::AxisIndex;

namespace {

/// A list cannot hold a colon, so PyTorch's adapter writes an empty vector for one.
bool SkipsAxis(const aclTensor* member) { return member->shape() == Shape{0}; }

bool IsMask(const aclTensor& index) { return index.dtype() == ACL_BOOL; }

/// Which axes of the table a list of indices takes.
struct Subscript {
  std::vector<AxisIndex> indices;  // a mask with the first of its axes
  Shape kept;                      // the table's other axes
  int place = 0;                   // among those, of the axes that the indices broadcast to
  int rank = 0;                    // the number of those axes
};

Subscript ReadSubscript(const aclTensor& table, std::span<const aclTensor* const> members) {
  Subscript subscript;
  int axis = 0;
  for (const aclTensor* member : members) {
    const int width = IsMask(*member) ? member->rank() : 1;
    if (axis + width > table.rank()) {
      Refuse("indices", absl::StrCat("take at most the ", table.rank(), " axes of self"), absl::StrCat(axis + width));
    }
    if (SkipsAxis(member)) {
      subscript.kept.push_back(table.dim(axis++));
      continue;
    }
    CheckDtype(member->name(), member->dtype(), l0op::kIndexDtypes | kBool);
    if (IsMask(*member)) {
      CheckRank(*member, 1, kMaxRank);
      CheckShape(*member, table.shape().Slice(axis, axis + width));
    }
    // Indices stay in their place, unless a kept axis parts them.
    const bool adjacent = subscript.indices.empty() || subscript.place == subscript.kept.size();
    subscript.place = adjacent ? subscript.kept.size() : 0;
    subscript.rank = std::max(subscript.rank, IsMask(*member) ? 1 : member->rank());
    subscript.indices.push_back({axis, member});
    axis += width;
  }
  if (subscript.indices.empty()) Refuse("indices", "hold an index", "none");
  for (; axis < table.rank(); ++axis) subscript.kept.push_back(table.dim(axis));
  return subscript;
}

/// The shape that the indices broadcast to, where each mask stands for a vector of `marks` indices.
Shape PointsOf(const Subscript& subscript, int64_t marks, aclOpExecutor& plan) {
  std::vector<const aclTensor*> shapes;
  shapes.reserve(subscript.indices.size());
  for (const auto [axis, index] : subscript.indices)
    shapes.push_back(IsMask(*index) ? &plan.View(*index, {marks}, {0}) : index);
  return BroadcastShape(shapes.data(), shapes.size());
}

/// The indices, with an integer one for each axis of a mask.
std::vector<AxisIndex> ExpandMasks(const Subscript& subscript, int64_t marks, aclOpExecutor& plan) {
  std::vector<AxisIndex> expanded;
  for (const auto [axis, index] : subscript.indices) {
    if (!IsMask(*index)) {
      expanded.push_back({axis, index});
      continue;
    }
    const aclTensor& coordinates = l0op::MaskAsIndices(*index, marks, plan);
    for (int i = 0; i < index->rank(); ++i) expanded.push_back({axis + i, &l0op::Select(coordinates, 1, i, plan)});
  }
  return expanded;
}

}  // namespace

aclnnStatus aclnnIndexGetWorkspaceSize(const aclTensor* self, const aclTensorList* indices, aclTensor* out,
                                       uint64_t* workspaceSize, aclOpExecutor** executor) {
  return Plan("aclnnIndex", workspaceSize, executor, [&](aclOpExecutor& plan) {
    constexpr DtypeSet kDtypes = kReals | DtypeSet{ACL_COMPLEX64};
    const aclTensor& table = plan.Input("self", self, kDtypes);
    const std::vector<const aclTensor*> members = plan.InputList("indices", indices, kAllDtypes);
    const aclTensor& result = plan.Output("out", out, kDtypes);
    CheckSameDtype(result, table);
    // Here an empty vector may also be a true index, and either way there is nothing to do.
    if (result.IsEmpty() && std::ranges::any_of(members, SkipsAxis)) return;

    const Subscript subscript = ReadSubscript(table, members);
    const auto& [_, kept, place, rank] = subscript;
    CheckRank(result, kept.size() + rank);
    // Only the caller knows how many elements a mask marks.
    const int64_t marks = rank > 0 ? result.dim(place + rank - 1) : 1;
    const Shape points = PointsOf(subscript, marks, plan);
    Shape shape = kept.Slice(0, place);
    for (const int64_t extent : points) shape.push_back(extent);
    for (const int64_t extent : kept.Slice(place, kept.size())) shape.push_back(extent);
    CheckShape(result, shape);
    if (result.IsEmpty()) return;

    l0op::GatherPoints(table, ExpandMasks(subscript, marks, plan), points, place, result, plan);
  });
}

FOOTHILL_PHASE_2(aclnnIndex)
