#include "op_host/blend_tiling.h"

#include "opdev/data_type_utils.h"

namespace {

// Each of the three tensors has two buffers of this size in a core's 192 KiB of local memory.
constexpr int64_t kTileBytes = 16 * 1024;

int64_t CeilDiv(int64_t a, int64_t b) { return (a + b - 1) / b; }

}  // namespace

BlendLaunch TileBlend(int64_t count, op::DataType dtype, float weight, uint32_t cores) {
  BlendTilingData tiling{};
  tiling.count = count;
  tiling.tile_length = static_cast<uint32_t>(kTileBytes / op::TypeSize(dtype));
  // Whole tiles for each block, so that only the last tile of the last block is ragged.
  tiling.block_length = CeilDiv(CeilDiv(count, tiling.tile_length), cores) * tiling.tile_length;
  tiling.weight = weight;
  tiling.is_half = dtype == op::DataType::DT_FLOAT16;
  return {static_cast<uint32_t>(CeilDiv(count, tiling.block_length)), tiling};
}
