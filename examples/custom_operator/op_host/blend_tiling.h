// How the elements are divided among blocks and tiles.
#pragma once

#include <cstdint>

#include "op_kernel/blend_tiling_data.h"
#include "opdev/common_types.h"

struct BlendLaunch {
  uint32_t blocks;
  BlendTilingData tiling;
};

/// For `count` elements, at least one, on at most `cores` cores.
BlendLaunch TileBlend(int64_t count, op::DataType dtype, float weight, uint32_t cores);
