// Copies out every window of an image.
#pragma once

#include <string>

#include "op_kernel/window/window.h"

namespace foothill::kernel {

struct Im2colTiling {
  Window window;
  ImageLayout input;
  ImageIndex output_strides;  // by position
  ImageIndex tap_strides;     // in the output

  std::string Describe() const { return window.Describe(); }
};

void Im2col(const Im2colTiling& tiling, const void* input, void* output);

}  // namespace foothill::kernel
