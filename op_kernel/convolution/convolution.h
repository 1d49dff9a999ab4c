// Convolution and its transpose, summed in f32. Each tensor is one of op::kFloats, with any strides.
#pragma once

#include <cstdint>
#include <string>

#include "op_kernel/window/window.h"

namespace foothill::kernel {

inline constexpr int64_t kProductsPerElement = 16;  // in the time that it takes to stream one

struct ConvolutionTiling {
  Window window;  // over the input; for the transpose, over the output
  ImageLayout input;
  ImageLayout weight;  // of one group: output channel, input channel, taps
  ImageLayout bias;    // along the channel axis
  ImageLayout output;
  int64_t groups;
  int64_t weight_group_stride;

  bool IsDepthwise() const { return weight.shape[0] == 1 && weight.shape[1] == 1; }

  std::string Describe() const {
    return window.Describe() + (IsDepthwise() ? ", depthwise" : ", as products of patches");
  }
};

// `bias` may be null.

void Convolution(const ConvolutionTiling& tiling, const void* input, const void* weight, const void* bias,
                 void* output);
void TransposedConvolution(const ConvolutionTiling& tiling, const void* input, const void* weight, const void* bias,
                           void* output);

}  // namespace foothill::kernel
