#include "op_kernel/convolution/convolution.h"

#include <algorithm>
#include <cstddef>

#include "op_kernel/convolution/patches.h"
#include "op_kernel/matmul/gemm.h"
#include "runtime/scratch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "op_kernel/convolution/convolution.cpp"
#include <hwy/foreach_target.h>

#include "op_kernel/window/fold-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {
namespace {

/// Starts the sums for `box` of the output at their bias, or at zero.
void StartSums(const ConvolutionTiling& tiling, const void* bias, const Box& box, const AxisOrder& order, float* sums) {
  if (bias == nullptr) return FillTile(sums, Volume(box.extent), 0.0F);
  ReadBox(bias, tiling.bias, box, order, ACL_FLOAT, sums);
}

template <class T>
void Depthwise(const ConvolutionTiling& tiling, const T* input, const void* weight, const void* bias, void* output) {
  constexpr int64_t kMostWeights = 8192;
  ImageLayout filters = tiling.weight;
  filters.strides[kChannelAxis] = tiling.weight_group_stride;

  const Sweep sweep(tiling.window, tiling.input);
  const BoxGrid tap_grid{filters.shape, kRowMajor.Fit(filters.shape, kMostWeights / sweep.grid.tile[kChannelAxis])};
  const bool by_channel = sweep.order.column() == kChannelAxis;
  sweep.ForEachTile([&](const Box& box) {
    const int64_t channels = box.extent[kChannelAxis];
    const ImageIndex strides = sweep.order.Pack(box.extent);
    const Scratch<float> sums(Volume(box.extent) + Floats::kLanes);
    const Scratch<float> weights(channels * Volume(tap_grid.tile) + Floats::kLanes);
    StartSums(tiling, bias, box, sweep.order, sums.data());
    for (int64_t number = 0; number < tap_grid.Count(); ++number) {
      const Box taps = tap_grid[number];
      Box part = taps;
      part.first[kChannelAxis] = box.first[kChannelAxis];
      part.extent[kChannelAxis] = channels;
      ReadBox(weight, filters, part, kChannelsLast, ACL_FLOAT, weights.data());
      const float* factors = weights.data();
      ForEachIndex(taps, [&](const ImageIndex& tap) {
        FoldTap(sums.data(), strides, sweep.order, input, tiling.window.OverlapOf(box, tap, tiling.input.strides),
                [factors, by_channel](Floats sum, Floats x, int64_t channel) {
                  return MulAdd(x, by_channel ? Load(factors + channel) : Floats(factors[channel]), sum);
                });
        factors += channels;
      });
    }
    WriteBox(output, tiling.output, box, sweep.order, ACL_FLOAT, sums.data());
  });
}

/// A tile of the output is a matrix with a row for each channel and a column for each position: the product of the
/// weights and the patches, which have a row for each input channel and tap. They are gathered a few rows at a time.
class PatchProduct {
 public:
  PatchProduct(const ConvolutionTiling& tiling, const void* input, const void* weight, const void* bias, void* output)
      : tiling_(tiling), input_(input), weight_(weight), bias_(bias), output_(output) {
    ImageIndex shape = tiling.output.shape;
    shape[kChannelAxis] = 1;

    tiles_ = {shape, kByChannel.Fit(shape, kMostColumns)};
    // Each block of channels gathers the patches anew, so blocks are small only when threads would lack work.
    const int64_t channels = tiling.weight.shape[0];
    const int64_t most = tiles_.Count() * tiling.groups < kWantedTasks ? kMostRows / 4 : kMostRows;
    tiles_.shape[kChannelAxis] = channels;
    tiles_.tile[kChannelAxis] = CeilDiv(channels, CeilDiv(channels, most));

    ImageIndex filter = tiling.weight.shape;
    filter[0] = 1;
    if (Volume(filter) > 0) slices_ = {filter, kRowMajor.Fit(filter, kMostDepth)};
  }

  void Run() const {
    const int64_t tiles = tiles_.Count();
    const int64_t grain = GrainFor(Volume(tiles_.tile)) / (1 + Volume(slices_.shape) / 8);
    ParallelRanges(tiling_.groups * tiles, std::max<int64_t>(grain, 1), [&](int64_t begin, int64_t end) {
      for (int64_t task = begin; task < end; ++task) ComputeTile(task / tiles, tiles_[task % tiles]);
    });
  }

 private:
  static constexpr int64_t kMostRows = 256;
  static constexpr int64_t kMostColumns = 256;
  static constexpr int64_t kMostDepth = 256;
  static constexpr int64_t kWantedTasks = 8;

  /// The channels of `box` count from the group's first.
  void ComputeTile(int64_t group, const Box& box) const {
    const int64_t rows = box.extent[kChannelAxis];
    const int64_t columns = Volume(box.extent) / rows;
    Box place = box;
    place.first[kChannelAxis] += group * tiling_.weight.shape[0];
    const Scratch<float> sums(rows * columns + Floats::kLanes);
    const Scratch<float> patches(Volume(slices_.tile) * columns + kPatchSlack);
    const Scratch<float> weights(rows * Volume(slices_.tile));
    const void* filters =
        static_cast<const std::byte*>(weight_) + group * tiling_.weight_group_stride * op::SizeOf(tiling_.weight.dtype);

    StartSums(tiling_, bias_, place, kByChannel, sums.data());
    for (int64_t number = 0; number < slices_.Count(); ++number) {
      Box slice = slices_[number];
      const int64_t depth = Volume(slice.extent);
      Box source = slice;
      source.first[kChannelAxis] += group * tiling_.weight.shape[1];
      GatherPatches(tiling_.window, tiling_.input, input_, source, box, patches.data());
      slice.first[0] = box.first[kChannelAxis];
      slice.extent[0] = rows;
      ReadBox(filters, tiling_.weight, slice, kRowMajor, ACL_FLOAT, weights.data());
      Gemm({.m = rows,
            .n = columns,
            .k = depth,
            .a = {weights.data(), ACL_FLOAT, depth, 1},
            .b = {patches.data(), ACL_FLOAT, columns, 1},
            .c = {sums.data(), ACL_FLOAT, columns, 1},
            .accumulate = true});
    }
    WriteBox(output_, tiling_.output, place, kByChannel, ACL_FLOAT, sums.data());
  }

  const ConvolutionTiling& tiling_;
  const void* input_;
  const void* weight_;
  const void* bias_;
  void* output_;
  BoxGrid tiles_{};                      // of one group's output
  BoxGrid slices_{{}, {1, 1, 1, 1, 1}};  // of one output channel's weights
};

void Convolution(const ConvolutionTiling& tiling, const void* input, const void* weight, const void* bias,
                 void* output) {
  if (tiling.IsDepthwise() && Volume(tiling.weight.shape) > 0) {
    VisitDtype(FloatElements(), tiling.input.dtype,
               [&]<class T>(T) { Depthwise(tiling, static_cast<const T*>(input), weight, bias, output); });
  } else {
    PatchProduct(tiling, input, weight, bias, output).Run();
  }
}

}  // namespace
}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::kernel {

void Convolution(const ConvolutionTiling& tiling, const void* input, const void* weight, const void* bias,
                 void* output) {
  FOOTHILL_DISPATCH(Convolution)(tiling, input, weight, bias, output);
}

}  // namespace foothill::kernel
#endif
