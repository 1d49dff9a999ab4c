#include "op_kernel/generate/sequence.h"

#include <absl/strings/str_cat.h>

#include <algorithm>

#include "op_kernel/tile/tile_io.h"
#include "runtime/parallel.h"
#include "runtime/scratch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "op_kernel/generate/sequence.cpp"
#include <hwy/foreach_target.h>

#include "op_kernel/simd/memory-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {
namespace {

constexpr int64_t kTile = 1024;

template <class T>
void FillAs(const SequenceTiling& tiling, Progression<T> values, void* out, int64_t begin, int64_t end) {
  const ScratchBytes scratch(TileStage::ScratchBytesFor(kTile));
  const bool stream = ShouldStream(tiling.count * op::SizeOf(tiling.dtype));
  const TileWriter writer(out, {op::kDtypeOf<T>, tiling.dtype, tiling.dtype}, {0, 1}, stream, scratch.data(), kTile);
  for (int64_t first = begin; first < end; first += kTile) {
    const Extent extent{1, std::min(kTile, end - first)};
    const TileWriter::Destination place = writer.Place(first, extent);
    auto* tile = static_cast<T*>(place.data);
    Vec<T> k = Vec<T>::Iota() + static_cast<T>(tiling.first + first);
    ForEachPack<T>(extent.columns, [&](int64_t i, int64_t n) {
      StoreFirst(k * values.step + values.start, tile + i, n, place.stream);
      k += static_cast<T>(kLanes<T>);
    });
    writer.Write(tile, first, extent);
  }
}

void Fill(const SequenceTiling& tiling, void* out, int64_t begin, int64_t end) {
  if (!tiling.whole) return FillAs(tiling, tiling.reals, out, begin, end);
  if (op::SizeOf(tiling.dtype) == 8) return FillAs(tiling, tiling.integers, out, begin, end);
  FillAs<int32_t>(tiling, {static_cast<int32_t>(tiling.integers.start), static_cast<int32_t>(tiling.integers.step)},
                  out, begin, end);
}

}  // namespace
}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::kernel {

std::string SequenceTiling::Describe() const {
  const auto text = [this](auto values) {
    return absl::StrCat(count, " values from ", values.start + first * values.step, " by ", values.step);
  };
  return whole ? text(integers) : text(reals);
}

void Sequence(const SequenceTiling& tiling, void* out) {
  ParallelRanges(tiling.count, 4 * GrainFor(1),
                 [&](int64_t begin, int64_t end) { FOOTHILL_DISPATCH(Fill)(tiling, out, begin, end); });
}

}  // namespace foothill::kernel
#endif
