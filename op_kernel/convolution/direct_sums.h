// Single sums in f64, term by term, to replace those that the products leave infinite or NaN. Those may have
// overflowed, or have multiplied a value that is not finite by padding, which the products treat as zeros and these
// leave out.
#pragma once

#include <cmath>
#include <cstdint>

#include "op_kernel/convolution/convolution.h"
#include "op_kernel/convolution/weight_gradient.h"

namespace foothill::kernel {

/// The output at `at`, without its bias. `input` starts at the image and channel of `origin`.
double DirectOutput(const ConvolutionTiling& tiling, const void* input, const void* weight, const ImageIndex& at,
                    const ImageIndex& origin);

/// Whether all weights of the output channels of `box` are finite.
bool HasFiniteFilters(const ConvolutionTiling& tiling, const void* weight, const Box& box);

/// The gradient at `at`, over one share of the places.
double DirectWeightGradient(const WeightGradientTiling& tiling, const void* image, const void* factors, int64_t share,
                            const ImageIndex& at);

/// Sets each of the `sums` of `box` that is not finite to `direct(index)`.
template <class Direct>
void ReplaceNonFinite(float* sums, const ImageIndex& strides, const Box& box, const Direct& direct) {
  const int64_t corner = OffsetOf(box.first, strides);
  ForEachIndex(box, [&](const ImageIndex& at) {
    float& sum = sums[OffsetOf(at, strides) - corner];
    if (!std::isfinite(sum)) sum = static_cast<float>(direct(at));
  });
}

}  // namespace foothill::kernel
