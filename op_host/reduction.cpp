#include "op_host/reduction.h"

#include <algorithm>
#include <array>

#include "op_host/iteration.h"
#include "runtime/parallel.h"

namespace l0op {
namespace {

using namespace foothill;
using kernel::Loop;

constexpr int64_t kRowTile = 4096;
constexpr int64_t kColumnTile = 2048;
constexpr int64_t kRowsPerFold = 8;  // streams that the hardware prefetches at once
constexpr int64_t kShortLoop = 32;   // not worth vectorising along
constexpr int64_t kWantedTasks = 64;

/// Vectors run along the loop that is closer in memory, unless it is short and the other is longer.
bool ReducesAlongRows(const Loop& kept, const Loop& reduced) {
  if (kept.extent == 1 || reduced.extent == 1) return kept.extent == 1;
  const bool closer = reduced.stride[0] <= kept.stride[0];
  const Loop& inner = closer ? reduced : kept;
  const Loop& outer = closer ? kept : reduced;
  return inner.extent < kShortLoop && outer.extent > inner.extent ? !closer : closer;
}

void ChooseTiles(kernel::ReductionTiling& tiling) {
  Loop& kept = tiling.kept[0];
  Loop& reduced = tiling.reduced[0];
  tiling.along_rows = ReducesAlongRows(kept, reduced);
  if (tiling.along_rows) {
    // Interleaved rows share cache lines, so they are read together.
    const int64_t rows = kept.stride[0] < reduced.stride[0] ? std::min(kept.extent, kShortLoop) : 1;
    reduced.tile = std::clamp<int64_t>(reduced.extent, 1, kRowTile / rows);
    kept.tile = std::min(kept.extent, kRowTile / reduced.tile);
  } else {
    const bool gathered = kept.stride[0] != 1;
    reduced.tile = std::clamp<int64_t>(reduced.extent, 1, gathered ? kShortLoop : kRowsPerFold);
    kept.tile = std::min(kept.extent, gathered ? kRowTile / reduced.tile : kColumnTile);
  }
  const int64_t worth_sharing = tiling.reduced.TileCount() / GrainFor(kept.tile * reduced.tile) / 4;
  tiling.segments = std::max<int64_t>(1, std::min(kWantedTasks / tiling.kept.TileCount(), worth_sharing));
}

}  // namespace

op::Shape ReducedShape(const op::Shape& shape, op::AxisSet axes, bool keep_dims) {
  op::Shape reduced;
  for (int axis = 0; axis < shape.size(); ++axis) {
    if (!axes[axis] || keep_dims) reduced.push_back(axes[axis] ? 1 : shape[axis]);
  }
  return reduced;
}

const aclTensor& WithReducedAxes(const aclTensor& out, const op::Shape& shape, op::AxisSet axes, aclOpExecutor& plan) {
  if (out.rank() == shape.size()) return out;
  op::Strides strides;
  for (int axis = 0, kept = 0; axis < shape.size(); ++axis) strides.push_back(axes[axis] ? 0 : out.stride(kept++));
  return plan.View(out, ReducedShape(shape, axes, true), strides);
}

void Reduce(const kernel::ReductionOp& reducer, aclDataType result, const aclTensor& in, op::AxisSet axes,
            const aclTensor& out, aclOpExecutor& plan, double parameter) {
  if (out.IsEmpty()) return;
  // An empty tensor's strides are never checked, so they must not be used.
  const aclTensor& source =
      in.IsEmpty() ? plan.View(in, in.shape(), op::Strides::Filled(in.rank(), 0), -in.offset()) : in;
  auto& tiling = plan.Record<kernel::Reduce>(reducer.name, out, source);
  tiling.op = &reducer;
  tiling.parameter = parameter;
  tiling.input = in.dtype();
  tiling.result = result;
  tiling.output = out.dtype();
  PlanLoops(std::array{&source, &WithReducedAxes(out, in.shape(), axes, plan)}, tiling.kept, ~axes);
  PlanLoops(std::array{&source}, tiling.reduced, axes);
  ChooseTiles(tiling);
}

}  // namespace l0op
