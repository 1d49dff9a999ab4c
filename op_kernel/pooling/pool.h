// The maximum or the mean of each window.
#pragma once

#include <cstdint>
#include <string>

#include "op_kernel/window/window.h"

namespace foothill::kernel {

struct PoolTiling {
  Window window;
  ImageLayout input;
  ImageLayout output;

  std::string Describe() const { return window.Describe(); }
};

struct AveragePoolTiling : PoolTiling {
  bool count_padding;
  int64_t divisor;  // or 0 to count the window's elements
};

/// The input is one of op::kFloats, INT32 or INT64.
void MaxPool(const PoolTiling& tiling, const void* input, void* output);

/// The input is one of op::kFloats, and dilations are 1.
void AveragePool(const AveragePoolTiling& tiling, const void* input, void* output);

}  // namespace foothill::kernel
