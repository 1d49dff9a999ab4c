#include "op_kernel/elementwise/driver.h"

#include <algorithm>

#include "op_kernel/elementwise/direct.h"
#include "op_kernel/elementwise/run.h"
#include "op_kernel/tile/tile_io.h"
#include "opdev/data_type.h"
#include "runtime/parallel.h"
#include "runtime/scratch.h"

namespace foothill::kernel {
namespace {

/// An output that is also an input is in the cache already, so streaming would only evict it.
bool StreamsOutput(const ElementwiseTiling& tiling, const void* out, ElementwiseInputs inputs) {
  const LoopNest& nest = tiling.nest;
  int64_t bytes = 0;
  for (int operand = 0; operand < nest.operands; ++operand) {
    int64_t distinct = 1;
    for (int level = 0; level < nest.rank; ++level)
      distinct *= nest[level].stride[operand] != 0 ? nest[level].extent : 1;
    bytes += distinct * op::SizeOf(tiling.dtypes[operand]);
  }
  return ShouldStream(bytes) && std::ranges::find(inputs, out) == inputs.end();
}

/// A narrow integer or bool result wraps before it is widened. A float result is rounded only once, to the output.
Route OutputRoute(const ElementwiseTiling& tiling, const ElementwiseLoop& loop) {
  const bool wraps = (op::kBool | op::kAllIntegers).Contains(tiling.result);
  return {loop.writes, wraps ? tiling.result : loop.writes, tiling.dtypes[0]};
}

void RunTiles(const ElementwiseTiling& tiling, const ElementwiseLoop& loop, void* out, ElementwiseInputs inputs,
              bool stream, int64_t begin, int64_t end) {
  const LoopNest& nest = tiling.nest;
  const int arity = nest.operands - 1;
  const int64_t elements = nest[0].tile * nest[1].tile;
  const int64_t share = TileStage::ScratchBytesFor(elements);
  const ScratchBytes scratch(nest.operands * share);
  const auto pitch = [&](int operand) { return Pitch{nest[1].stride[operand], nest[0].stride[operand]}; };

  const TileWriter writer(out, OutputRoute(tiling, loop), pitch(0), stream, scratch.data(), elements);
  std::array<TileReader, kMaxElementwiseInputs> readers;
  for (int i = 0; i < arity; ++i) {
    readers[i] = {inputs[i],
                  {tiling.dtypes[i + 1], loop.reads, loop.reads},
                  pitch(i + 1),
                  scratch.data() + (i + 1) * share,
                  elements};
  }

  TileCursor cursor(nest, begin);
  for (int64_t tile = begin; tile < end; ++tile) {
    const Extent extent{cursor.size(1), cursor.size(0)};
    ElementwiseInputArray tiles{};
    for (int i = 0; i < arity; ++i) tiles[i] = readers[i].Read(cursor.offset(i + 1), extent);
    const void* values = tiles[0];
    if (loop.run != nullptr) {
      const TileWriter::Destination place = writer.Place(cursor.offset(0), extent);
      RunLoop(loop, place.data, {tiles.data(), inputs.size()}, extent.Count(), {.stream = place.stream});
      values = place.data;
    }
    const int64_t offset = cursor.offset(0);
    cursor.Next();
    Pieces next;
    for (int i = 0; i < arity && next.count == 0; ++i)
      next = readers[i].PiecesOf(cursor.offset(i + 1), {cursor.size(1), cursor.size(0)});
    writer.Write(values, offset, extent, next);
  }
}

}  // namespace

std::string ElementwiseTiling::Describe() const { return nest.Describe() + ", as " + op::ToString(result); }

void Elementwise(const ElementwiseTiling& tiling, void* const* operands) {
  const LoopNest& nest = tiling.nest;
  void* const out = operands[0];
  const ElementwiseInputs inputs(operands + 1, nest.operands - 1);
  const bool stream = StreamsOutput(tiling, out, inputs);
  ElementwiseLoop loop{nullptr, 1, tiling.result, tiling.result};
  if (tiling.op != nullptr) {
    loop = tiling.op->loop_for(tiling.result);
    if (loop.run_unconverted != nullptr) {
      const ElementwiseLoop unconverted = loop.Unconverted(tiling.result);
      if (ComputeDirectly(tiling, unconverted, out, inputs, stream)) return;
      // A tile of another type would be rounded to the result type on its way through the unconverted loop.
      if (tiling.uniform) loop = unconverted;
    }
    if (ComputeDirectly(tiling, loop, out, inputs, stream)) return;
  } else if (CopyDirectly(tiling, out, inputs[0], stream)) {
    return;
  }
  ParallelEvenly(nest.TileCount(), TileGrain(nest, stream),
                 [&](int64_t begin, int64_t end) { RunTiles(tiling, loop, out, inputs, stream, begin, end); });
}

std::string UntiledTiling::Describe() const {
  return op::ToString(op::Shape{count}) + " in one piece, as " + op::ToString(dtype);
}

void UntiledElementwise(const UntiledTiling& tiling, void* const* operands) {
  if ((tiling.count & (tiling.lanes - 1)) == 0) return tiling.run(operands[0], operands + 1, tiling.count, {});
  RunLoop({tiling.run, tiling.lanes, tiling.dtype, tiling.dtype}, operands[0],
          ElementwiseInputs(operands + 1, tiling.inputs), tiling.count, {});
}

}  // namespace foothill::kernel
