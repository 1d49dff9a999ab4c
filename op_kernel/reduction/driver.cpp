#include "op_kernel/reduction/driver.h"

#include <absl/strings/str_cat.h>

#include "opdev/data_type.h"
#include "runtime/parallel.h"
#include "runtime/scratch.h"

namespace foothill::kernel {
namespace {

class Reduction {
 public:
  Reduction(const ReductionTiling& tiling, void* out, const void* in)
      : tiling_(tiling), loops_(tiling.op->loops_for(tiling.result)), out_(out), in_(in) {}

  /// Computes and stores the blocks of outputs from `begin` to `end`.
  void RunBlocks(int64_t begin, int64_t end) const {
    const int64_t most = tiling_.kept[0].tile;
    const int64_t segment_bytes = RoundUp(most * op::SizeOf(loops_.totals), 64);
    const ScratchBytes totals(tiling_.segments * segment_bytes);
    const ScratchBytes read_scratch(TileStage::ScratchBytesFor(tile_elements_));
    const ScratchBytes write_scratch(TileStage::ScratchBytesFor(most));
    TileReader reader = MakeReader(read_scratch);
    const TileWriter writer(out_, {loops_.totals, tiling_.result, tiling_.output}, {0, tiling_.kept[0].stride[1]},
                            false, write_scratch.data(), most);

    TileCursor block(tiling_.kept, begin);
    for (int64_t index = begin; index < end; ++index, block.Next()) {
      if (tiling_.segments == 1) {
        FoldSegment(reader, block, 0, totals.data());
      } else {
        ParallelFor(tiling_.segments, [&](int64_t segment) {
          const ScratchBytes scratch(TileStage::ScratchBytesFor(tile_elements_));
          TileReader own_reader = MakeReader(scratch);
          FoldSegment(own_reader, block, segment, totals.data() + segment * segment_bytes);
        });
      }
      for (int64_t segment = 1; segment < tiling_.segments; ++segment) {
        loops_.merge(totals.data(), totals.data() + segment * segment_bytes, block.size(0));
      }
      loops_.finish(totals.data(), block.size(0), tiling_.reduced.Count(), tiling_.parameter);
      writer.Write(totals.data(), block.offset(1), {1, block.size(0)});
    }
  }

 private:
  TileReader MakeReader(const ScratchBytes& scratch) const {
    const int64_t kept = tiling_.kept[0].stride[0];
    const int64_t reduced = tiling_.reduced[0].stride[0];
    // A cast to the result type matters only if it can change a value.
    const bool exact = op::PromoteType(tiling_.input, tiling_.result) == tiling_.result &&
                       op::kAllFloats.Contains(tiling_.input) == op::kAllFloats.Contains(tiling_.result);
    return {in_,
            {tiling_.input, exact ? tiling_.input : tiling_.result, loops_.reads},
            tiling_.along_rows ? Pitch{kept, reduced} : Pitch{reduced, kept},
            scratch.data(),
            tile_elements_};
  }

  void FoldSegment(TileReader& reader, const TileCursor& block, int64_t segment, void* totals) const {
    const int64_t outputs = block.size(0);
    loops_.start(totals, outputs);
    const int64_t begin = tiles_ * segment / tiling_.segments;
    const int64_t end = tiles_ * (segment + 1) / tiling_.segments;
    TileCursor cursor(tiling_.reduced, begin);
    for (int64_t tile = begin; tile < end; ++tile, cursor.Next()) {
      const Extent extent = tiling_.along_rows ? Extent{outputs, cursor.size(0)} : Extent{cursor.size(0), outputs};
      const TileReader::Rows rows = reader.ReadRows(block.offset(0) + cursor.offset(0), extent);
      (tiling_.along_rows ? loops_.fold_rows : loops_.fold_columns)(totals, rows, extent, tiling_.parameter);
    }
  }

  const ReductionTiling& tiling_;
  const ReductionLoops loops_;
  void* const out_;
  const void* const in_;
  const int64_t tiles_ = tiling_.reduced.TileCount();
  const int64_t tile_elements_ = tiling_.kept[0].tile * tiling_.reduced[0].tile;
};

}  // namespace

std::string ReductionTiling::Describe() const {
  return absl::StrCat("keeps ", kept.Describe(), ", reduces ", reduced.Describe(),
                      along_rows ? " along rows" : " down columns", ", ", segments, " segment(s), as ",
                      op::ToString(result));
}

void Reduce(const ReductionTiling& tiling, void* out, const void* in) {
  const Reduction reduction(tiling, out, in);
  ParallelEvenly(tiling.kept.TileCount(), GrainFor(tiling.kept[0].tile * tiling.reduced.Count()),
                 [&](int64_t begin, int64_t end) { reduction.RunBlocks(begin, end); });
}

}  // namespace foothill::kernel
