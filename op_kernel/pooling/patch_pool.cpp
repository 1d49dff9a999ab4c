#include "op_kernel/pooling/patch_pool.h"

#include <algorithm>
#include <array>
#include <limits>

#include "runtime/scratch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "op_kernel/pooling/patch_pool.cpp"
#include <hwy/foreach_target.h>

#include "op_kernel/pooling/overflow-inl.h"
#include "op_kernel/rows/wide-inl.h"
#include "op_kernel/simd/memory-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {
namespace {

/// Calls `fold(offset, n, values, rows, columns)` for each pack of `n` channels of each pixel of the tile. `offset` is
/// its place in the tile, and `values` is the same channel at the patch's corner.
template <class Fold>
HWY_INLINE void ForEachPixelPack(const Box& tile, const Patch& patch, const Fold& fold) {
  const int64_t channels = tile.extent[kChannelAxis];
  int64_t pixel = 0;
  for (int64_t y = 0; y < tile.extent[kHeightAxis]; ++y) {
    for (int64_t x = 0; x < tile.extent[kWidthAxis]; ++x, pixel += channels) {
      ForEachPack<float>(channels, [&](int64_t i, int64_t n) {
        fold(pixel + i, n, patch.values + i, patch.rows[y], patch.columns[x]);
      });
    }
  }
}

/// `values` has a pixel for each window in `box`.
void DivideByCounts(const PatchPoolTiling& tiling, const Box& box, float* values) {
  const int64_t channels = box.extent[kChannelAxis];
  const auto count = [&](int axis, int64_t i) {
    return static_cast<float>(tiling.CountAlong(axis, box.first[axis] + i));
  };
  const Scratch<float> widths(box.extent[kWidthAxis]);
  for (int64_t x = 0; x < box.extent[kWidthAxis]; ++x) widths[x] = count(kWidthAxis, x);
  for (int64_t y = 0; y < box.extent[kHeightAxis]; ++y) {
    const float height = count(kHeightAxis, y);
    for (int64_t x = 0; x < box.extent[kWidthAxis]; ++x, values += channels) {
      const Floats area = height * widths[x];
      ForEachPack<float>(channels,
                         [&](int64_t i, int64_t n) { StoreFirst(LoadFirst(values + i, n) / area, values + i, n); });
    }
  }
}

void AddPatch(const Box& tile, const Patch& patch, float* sums) {
  const ImageIndex strides = kChannelsLast.Pack(patch.box.extent);
  ForEachPixelPack(tile, patch, [=](int64_t offset, int64_t n, const float* values, IndexRun rows, IndexRun columns) {
    Floats total = 0.0F;
    for (int64_t y = rows.first; y < rows.end; ++y) {
      Floats row = 0.0F;
      for (int64_t x = columns.first; x < columns.end; ++x)
        row += Load(values + y * strides[kHeightAxis] + x * strides[kWidthAxis]);
      total += row;
    }
    StoreFirst(LoadFirst(sums + offset, n) + total, sums + offset, n);
  });
}

void AddPatch(const Box& tile, const Patch& patch, double* sums) {
  const ImageIndex strides = kChannelsLast.Pack(patch.box.extent);
  ForEachPixelPack(tile, patch, [=](int64_t offset, int64_t n, const float* values, IndexRun rows, IndexRun columns) {
    Wide<float> total;
    for (int64_t y = rows.first; y < rows.end; ++y) {
      Wide<float> row;
      for (int64_t x = columns.first; x < columns.end; ++x)
        row = row + Wide<float>(Load(values + y * strides[kHeightAxis] + x * strides[kWidthAxis]));
      total = total + row;
    }
    std::array<double, kLanes<float>> lanes;
    total.StoreTo(lanes.data());
    for (int64_t i = 0; i < n; ++i) sums[offset + i] += lanes[i];
  });
}

/// The sum of `scale` times what each pixel of `tile` gathers.
template <class Total>
void SumPatches(const PatchPoolTiling& tiling, const void* input, const Box& tile, float scale, Total* sums) {
  std::fill_n(sums, Volume(tile.extent), Total{0});
  ForEachPatch(tiling, input, tile, [&](const Patch& patch) {
    if (scale != 1) {
      for (int64_t i = 0, count = Volume(patch.box.extent); i < count; ++i) patch.values[i] *= scale;
    }
    if (tiling.backward) DivideByCounts(tiling, patch.box, patch.values);
    AddPatch(tile, patch, sums);
  });
}

void PatchAveragePool(const PatchPoolTiling& tiling, const void* input, void* output) {
  const bool in_float = tiling.LongestReach(kHeightAxis) * tiling.LongestReach(kWidthAxis) <= kMostTermsInFloat;
  ForEachOutputTile(tiling, [&](const Box& tile) {
    const int64_t count = Volume(tile.extent);
    const Scratch<float> results(count);
    AverageWithoutOverflow(results.data(), count, [&](float scale, float* means) {
      if (in_float) {
        SumPatches(tiling, input, tile, scale, means);
      } else {
        const Scratch<double> totals(count);
        SumPatches(tiling, input, tile, scale, totals.data());
        for (int64_t i = 0; i < count; ++i) means[i] = static_cast<float>(totals[i]);
      }
      if (!tiling.backward) DivideByCounts(tiling, tile, means);
    });
    WriteBox(output, tiling.output, tile, kChannelsLast, ACL_FLOAT, results.data());
  });
}

/// As in PyTorch, the first of equal elements wins, and the last NaN. A negative place means none yet.
void SearchPatch(const Window& window, const Box& tile, const Patch& patch, float* maxima, int32_t* places) {
  const ImageIndex strides = kChannelsLast.Pack(patch.box.extent);
  const int64_t width = window[kWidthAxis].size;
  const int64_t corner = patch.box.first[kHeightAxis] * width + patch.box.first[kWidthAxis];
  const Pitch step{window[kHeightAxis].dilation, window[kWidthAxis].dilation};
  ForEachPixelPack(tile, patch, [=](int64_t offset, int64_t n, const float* values, IndexRun rows, IndexRun columns) {
    Floats most = LoadFirst(maxima + offset, n);
    Vec<int32_t> place = LoadFirst(places + offset, n);
    for (int64_t y = rows.first; y < rows.end; y += step.row) {
      for (int64_t x = columns.first; x < columns.end; x += step.column) {
        const Floats value = Load(values + y * strides[kHeightAxis] + x * strides[kWidthAxis]);
        const Mask<float> wins = (value > most) | IsNaN(value);
        most = Select(wins, value, most);
        place = Select(wins.As<int32_t>() | (place < 0), static_cast<int32_t>(corner + y * width + x), place);
      }
    }
    StoreFirst(most, maxima + offset, n);
    StoreFirst(place, places + offset, n);
  });
}

void IndexedMaxPool(const IndexedMaxPoolTiling& tiling, const void* input, void* output, void* indices) {
  ForEachOutputTile(tiling, [&](const Box& tile) {
    const int64_t count = Volume(tile.extent);
    const Scratch<float> maxima(count);
    const Scratch<int32_t> places(count);
    std::fill_n(maxima.data(), count, -std::numeric_limits<float>::infinity());
    std::fill_n(places.data(), count, -1);
    ForEachPatch(tiling, input, tile,
                 [&](const Patch& patch) { SearchPatch(tiling.window, tile, patch, maxima.data(), places.data()); });
    // A dilated window can miss the image, and the backward pass must still accept its index.
    for (int64_t i = 0; i < count; ++i) places[i] = std::max(places[i], 0);
    WriteBox(output, tiling.output, tile, kChannelsLast, ACL_FLOAT, maxima.data());
    WriteBox(indices, tiling.indices, tile, kChannelsLast, ACL_INT32, places.data());
  });
}

}  // namespace
}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::kernel {

void PatchAveragePool(const PatchPoolTiling& tiling, const void* input, void* output) {
  FOOTHILL_DISPATCH(PatchAveragePool)(tiling, input, output);
}

void IndexedMaxPool(const IndexedMaxPoolTiling& tiling, const void* input, void* output, void* indices) {
  FOOTHILL_DISPATCH(IndexedMaxPool)(tiling, input, output, indices);
}

}  // namespace foothill::kernel
#endif
