// Outputs whose index has the same remainder by the stride are reached by the same taps. Each such phase is therefore
// an ordinary convolution of stride 1, between views of the weight and the output, and multiplies no inserted zeros.
#include <algorithm>
#include <cstddef>
#include <numeric>

#include "op_kernel/convolution/convolution.h"
#include "opdev/data_type.h"
#include "runtime/settings.h"

namespace foothill::kernel {
namespace {

struct Phase {
  ConvolutionTiling tiling;
  int64_t weight_offset = 0;
  int64_t output_offset = 0;
};

/// Narrows axis `i` of `phase` to the outputs remainder, remainder + stride, and so on.
void Narrow(Phase& phase, int i, int64_t remainder) {
  ConvolutionTiling& tiling = phase.tiling;
  const WindowAxis whole = tiling.window[i];
  const int64_t common = std::gcd(whole.stride, whole.dilation);
  const int64_t tap_step = whole.stride / common;
  const auto reach = [&](int64_t tap) { return remainder - whole.Source(0, tap); };  // the input's index times stride
  const int64_t candidates = std::min(tap_step, whole.taps);
  int64_t first = 0;
  while (first < candidates && reach(first) % whole.stride != 0) ++first;
  const int64_t taps = first < candidates ? CeilDiv(whole.taps - first, tap_step) : 0;

  tiling.window[i] = {.size = whole.positions,
                      .positions = CeilDiv(whole.size - remainder, whole.stride),
                      .taps = taps,
                      .dilation = -whole.dilation / common,  // later taps read earlier inputs
                      .pad_before = -reach(first) / whole.stride};
  if (taps > 0) phase.weight_offset += first * tiling.weight.strides[i];
  tiling.weight.shape[i] = taps;
  tiling.weight.strides[i] *= taps > 1 ? tap_step : 0;
  phase.output_offset += remainder * tiling.output.strides[i];
  tiling.output.shape[i] = tiling.window[i].positions;
  tiling.output.strides[i] *= tiling.output.shape[i] > 1 ? whole.stride : 0;
}

}  // namespace

void TransposedConvolution(const ConvolutionTiling& tiling, const void* input, const void* weight, const void* bias,
                           void* output) {
  BoxGrid remainders{{1, 1, 1, 1, 1}, {1, 1, 1, 1, 1}};
  for (int i = kDepthAxis; i < kImageAxes; ++i)
    remainders.shape[i] = std::min(tiling.window[i].stride, tiling.window[i].size);
  const int64_t phases = remainders.Count();
  const int64_t elements = Volume(tiling.output.shape) / phases;
  // Phases share cache lines of the output, so those that are large enough to occupy the threads take turns.
  constexpr int64_t kPositionsPerThread = 512;
  const bool are_large =
      elements / tiling.output.shape[kChannelAxis] >= kPositionsPerThread * CurrentSettings().threads;
  const int64_t grain = are_large ? phases : GrainFor(elements * (1 + tiling.weight.shape[1] / kProductsPerElement));
  ParallelRanges(phases, grain, [&](int64_t begin, int64_t end) {
    for (int64_t number = begin; number < end; ++number) {
      Phase phase{tiling};
      const ImageIndex remainder = remainders[number].first;
      for (int i = kDepthAxis; i < kImageAxes; ++i) Narrow(phase, i, remainder[i]);
      Convolution(phase.tiling, input,
                  static_cast<const std::byte*>(weight) + phase.weight_offset * op::SizeOf(tiling.weight.dtype), bias,
                  static_cast<std::byte*>(output) + phase.output_offset * op::SizeOf(tiling.output.dtype));
    }
  });
}

}  // namespace foothill::kernel
