// What the host tells the kernel.
#pragma once

#include <cstdint>

struct BlendTilingData {
  int64_t count;         // elements in all
  int64_t block_length;  // elements for each block but the last
  uint32_t tile_length;  // elements in local memory at a time
  float weight;
  bool is_half;
};
