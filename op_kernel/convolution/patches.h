// The elements under a window, as the matrix that a convolution and its weight's gradient multiply.
#pragma once

#include <cstdint>

#include "op_kernel/window/window.h"

namespace foothill::kernel {

/// Makes a tile a matrix with a row for each channel and a column for each position.
inline constexpr AxisOrder kByChannel{{kChannelAxis, kBatchAxis, kDepthAxis, kHeightAxis, kWidthAxis}};

/// The floats after the last patch that GatherPatches may overwrite: one of the widest vectors.
inline constexpr int64_t kPatchSlack = 16;

/// Fills a dense matrix with a row for each channel and tap in `slice`, which has extent 1 along the batch axis, and a
/// column for each place in `positions`, whose channels are ignored. Padding gives zeros.
void GatherPatches(const Window& window, const ImageLayout& layout, const void* image, const Box& slice,
                   const Box& positions, float* patches);

}  // namespace foothill::kernel
