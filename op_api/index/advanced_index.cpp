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
bool IsEmptyVector(const aclTensor& member) { return member.shape() == Shape{0}; }

bool IsMask(const aclTensor& index) { return index.dtype() == ACL_BOOL; }

/// Each member with the first of the table's axes that it stands for.
std::vector<AxisIndex> AssignAxes(const aclTensor& table, std::span<const aclTensor* const> members) {
  std::vector<AxisIndex> assigned;
  int axis = 0;
  for (const aclTensor* member : members) {
    const int width = IsMask(*member) ? member->rank() : 1;
    if (axis + width > table.rank()) {
      Refuse("indices", absl::StrCat("take at most the ", table.rank(), " axes of self"), absl::StrCat(axis + width));
    }
    if (!IsEmptyVector(*member)) {
      CheckDtype(member->name(), member->dtype(), l0op::kIndexDtypes | kBool);
      if (IsMask(*member)) {
        CheckRank(*member, 1, kMaxRank);
        CheckShape(*member, table.shape().Slice(axis, axis + width));
      }
    }
    assigned.push_back({axis, member});
    axis += width;
  }
  return assigned;
}

/// Which axes of the table a list of indices takes.
struct Subscript {
  std::vector<AxisIndex> indices;  // a mask with the first of its axes
  Shape kept;                      // the table's other axes
  int place = 0;                   // among those, of the axes that the indices broadcast to
  int rank = 0;                    // the number of those axes

  int ResultRank() const { return kept.size() + rank; }

  /// How many elements each mask marks, which only the caller knows.
  int64_t MarksIn(const aclTensor& result) const { return rank > 0 ? result.dim(place + rank - 1) : 1; }

  Shape ResultShape(const Shape& points) const {
    Shape shape = kept.Slice(0, place);
    for (const int64_t extent : points) shape.push_back(extent);
    for (const int64_t extent : kept.Slice(place, kept.size())) shape.push_back(extent);
    return shape;
  }
};

/// An empty vector is a colon, unless its axis is among `empty_indices`.
Subscript ReadSubscript(const aclTensor& table, std::span<const AxisIndex> members, AxisSet empty_indices) {
  Subscript subscript;
  int next = 0;
  for (const auto [axis, member] : members) {
    if (IsEmptyVector(*member) && !empty_indices[axis]) continue;
    for (; next < axis; ++next) subscript.kept.push_back(table.dim(next));
    // Indices stay in their place, unless a kept axis parts them.
    const bool adjacent = subscript.indices.empty() || subscript.place == subscript.kept.size();
    subscript.place = adjacent ? subscript.kept.size() : 0;
    subscript.rank = std::max(subscript.rank, IsMask(*member) ? 1 : member->rank());
    subscript.indices.push_back({axis, member});
    next += IsMask(*member) ? member->rank() : 1;
  }
  for (; next < table.rank(); ++next) subscript.kept.push_back(table.dim(next));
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

/// The axes whose empty vector would also be valid as an index or a mask.
AxisSet AmbiguousAxes(const aclTensor& table, std::span<const AxisIndex> members) {
  AxisSet axes;
  for (const auto [axis, member] : members) {
    if (IsEmptyVector(*member)) {
      axes[axis] = IsMask(*member) ? table.dim(axis) == 0 : l0op::kIndexDtypes.Contains(member->dtype());
    } else if (!IsMask(*member) && member->rank() > 0 && member->shape().back() > 1) {
      return {};  // no empty vector broadcasts with it
    }
  }
  return axes;
}

/// An empty result may come from empty vectors that are true indices. Its shape tells which they are.
Subscript ChooseSubscript(const aclTensor& table, std::span<const AxisIndex> members, const aclTensor& result,
                          aclOpExecutor& plan) {
  const auto ambiguous = result.IsEmpty() ? AmbiguousAxes(table, members).to_ulong() : 0;
  for (auto subset = ambiguous; subset != 0; subset = (subset - 1) & ambiguous) {
    Subscript subscript = ReadSubscript(table, members, subset);
    if (result.rank() == subscript.ResultRank() && subscript.MarksIn(result) == 0 &&
        result.shape() == subscript.ResultShape(PointsOf(subscript, 0, plan)))
      return subscript;
  }
  Subscript subscript = ReadSubscript(table, members, {});
  if (!subscript.indices.empty()) return subscript;
  if (ambiguous == 0) Refuse("indices", "hold an index", "none");
  return ReadSubscript(table, members, ambiguous);  // to name the shape that out lacks
}

/// The indices, with an integer one for each axis of a mask.
std::vector<AxisIndex> ExpandMasks(const Subscript& subscript, int64_t marks, aclOpExecutor& plan) {
  std::vector<const aclTensor*> masks;
  bool marks_are_given = false;
  for (const auto [axis, index] : subscript.indices) {
    if (IsMask(*index)) {
      masks.push_back(index);
    } else {
      marks_are_given |= index->rank() > 0 && index->shape().back() == marks;
    }
  }
  const std::vector<const aclTensor*> coordinates = l0op::MasksAsIndices(masks, marks, marks_are_given, plan);

  std::vector<AxisIndex> expanded;
  auto next = coordinates.begin();
  for (const auto [axis, index] : subscript.indices) {
    if (!IsMask(*index)) {
      expanded.push_back({axis, index});
      continue;
    }
    for (int i = 0; i < index->rank(); ++i) expanded.push_back({axis + i, &l0op::Select(**next, 1, i, plan)});
    ++next;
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

    const Subscript subscript = ChooseSubscript(table, AssignAxes(table, members), result, plan);
    CheckRank(result, subscript.ResultRank());
    const int64_t marks = subscript.MarksIn(result);
    const Shape points = PointsOf(subscript, marks, plan);
    CheckShape(result, subscript.ResultShape(points));
    l0op::GatherPoints(table, ExpandMasks(subscript, marks, plan), points, subscript.place, result, plan);
  });
}

FOOTHILL_PHASE_2(aclnnIndex)
