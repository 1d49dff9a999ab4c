// The gradient of a convolution's weight, summed in f32. Each tensor is one of op::kFloats, with any strides.
#pragma once

#include <cstdint>
#include <string>

#include "op_kernel/window/window.h"

namespace foothill::kernel {

/// gradient[o, c, tap] is the sum over all places of factors[place, o] * image[what the tap reads there, c].
struct WeightGradientTiling {
  Window window;  // over the image
  ImageLayout image;
  ImageLayout factors;   // has an element for each of the window's positions
  ImageLayout gradient;  // of one share
  int64_t groups;

  BoxGrid blocks;  // of one group's gradient
  BoxGrid places;  // of one channel of the factors

  // The places are dealt into shares, for threads to work on. Each share has a gradient of its own.
  int64_t shares;
  int64_t share_stride;

  std::string Describe() const;
};

void WeightGradient(const WeightGradientTiling& tiling, const void* image, const void* factors, void* gradient);

}  // namespace foothill::kernel
