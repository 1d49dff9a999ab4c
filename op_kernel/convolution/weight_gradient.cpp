// A block of the gradient is the product of the factors, with a row for each channel, and the transposed patches.
#include "op_kernel/convolution/weight_gradient.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <cstddef>

#include "op_kernel/convolution/patches.h"
#include "op_kernel/matmul/gemm.h"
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

  const int64_t rows = block.extent[0];
  const int64_t columns = Volume(slice.extent);
  const Scratch<float> sums(rows * columns);
  const Scratch<float> terms(rows * Volume(tiling.places.tile));
  const Scratch<float> patches(columns * Volume(tiling.places.tile) + kPatchSlack);
  const int64_t tiles = tiling.places.Count();
  for (int64_t tile = share; tile < tiles; tile += tiling.shares) {
    Box places = tiling.places[tile];
    const int64_t count = Volume(places.extent);
    GatherPatches(tiling.window, tiling.image, image, slice, places, patches.data());
    places.first[kChannelAxis] = block.first[0];
    places.extent[kChannelAxis] = rows;
    ReadBox(factors, tiling.factors, places, kByChannel, ACL_FLOAT, terms.data());
    Gemm({.m = rows,
          .n = columns,
          .k = count,
          .a = {terms.data(), ACL_FLOAT, count, 1},
          .b = {patches.data(), ACL_FLOAT, 1, count},
          .c = {sums.data(), ACL_FLOAT, columns, 1},
          .accumulate = tile != share});
  }
  WriteBox(static_cast<std::byte*>(gradient) + share * tiling.share_stride * op::SizeOf(tiling.gradient.dtype),
           tiling.gradient, block, kRowMajor, ACL_FLOAT, sums.data());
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
