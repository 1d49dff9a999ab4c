// A block of the gradient is the product of the transposed patches and the factors.
#include "op_kernel/convolution/weight_gradient.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <cstddef>

#include "op_kernel/convolution/direct_sums.h"
#include "op_kernel/convolution/patches.h"
#include "op_kernel/convolution/products.h"
#include "op_kernel/matmul/long_sums.h"
#include "opdev/data_type.h"
#include "runtime/parallel.h"
#include "runtime/scratch.h"

namespace foothill::kernel {
namespace {

/// The channels of `block` count from the group's first.
void SumBlock(const WeightGradientTiling& tiling, const void* image, const void* factors, void* gradient, int64_t share,
              int64_t group, Box block) {
  Box slice = block;
  slice.first[0] = 0;
  slice.extent[0] = 1;
  slice.first[kChannelAxis] += group * tiling.blocks.shape[kChannelAxis];
  block.first[0] += group * tiling.blocks.shape[0];

  const int64_t channels = block.extent[0];
  const int64_t taps = Volume(slice.extent);
  const int64_t panel = PanelColumns();
  // Vectors run across the output channels, or else along the places of one.
  const bool across_channels = 2 * channels >= panel;
  const int64_t step = across_channels ? panel : 1;
  const int64_t count = RoundUp(channels, step) * taps;
  const Scratch<float> sums(count);
  const Scratch<float> terms(step * Volume(tiling.places.tile) + kTileSlack);
  std::fill_n(sums.data(), count, 0.0F);
  const int64_t tiles = tiling.places.Count();
  LongSums long_sums(sums.data(), count, CeilDiv(tiles, tiling.shares));
  for (int64_t tile = share; tile < tiles; tile += tiling.shares) {
    Box places = tiling.places[tile];
    Patches patches(tiling.window, slice.extent, places,
                    across_channels && HasChannelsLast(tiling.image, slice.extent[kChannelAxis]));
    const OffsetMatrix matrix = patches.Gather(tiling.image, image, slice);
    for (int64_t j = 0; j < channels; j += step) {
      places.first[kChannelAxis] = block.first[0] + j;
      const int64_t columns = places.extent[kChannelAxis] = std::min(step, channels - j);
      ReadBox(factors, tiling.factors, places, kChannelsLast, ACL_FLOAT, terms.data());
      if (across_channels) {
        Multiply(PanelProduct{matrix.Transposed(), terms.data(), columns, nullptr, &sums[j * taps], panel, false});
      } else {
        AddDots(terms.data(), matrix, places.extent[kWidthAxis], &sums[j * taps]);
      }
    }
    long_sums.Step();
  }
  long_sums.Finish();
  for (int64_t j = 0; j < channels; j += step) {
    Box part = block;
    part.first[0] += j;
    part.extent[0] = step;
    const ImageIndex strides = kFirstAxisLast.Pack(part.extent);
    part.extent[0] = std::min(step, channels - j);
    if (!AreFinite(&sums[j * taps], taps, part.extent[0], step)) {
      ReplaceNonFinite(&sums[j * taps], strides, part,
                       [&](const ImageIndex& at) { return DirectWeightGradient(tiling, image, factors, share, at); });
    }
    WriteBox(static_cast<std::byte*>(gradient) + share * tiling.share_stride * op::SizeOf(tiling.gradient.dtype),
             tiling.gradient, part, strides, ACL_FLOAT, &sums[j * taps]);
  }
}

}  // namespace

std::string WeightGradientTiling::Describe() const {
  return absl::StrCat(window.Describe(), ", ", groups * blocks.Count(), " block(s) in ", shares, " share(s)");
}

void WeightGradient(const WeightGradientTiling& tiling, const void* image, const void* factors, void* gradient) {
  const int64_t blocks = tiling.blocks.Count();
  const int64_t grain = GrainFor(Volume(tiling.places.shape) / tiling.shares) / (1 + Volume(tiling.blocks.tile) / 8);
  ParallelRanges(tiling.shares * tiling.groups * blocks, std::max<int64_t>(grain, 1), [&](int64_t begin, int64_t end) {
    for (int64_t task = begin; task < end; ++task) {
      SumBlock(tiling, image, factors, gradient, task / blocks / tiling.groups, task / blocks % tiling.groups,
               tiling.blocks[task % blocks]);
    }
  });
}

}  // namespace foothill::kernel
