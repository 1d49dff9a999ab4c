// Host-side tiling for the high-level calls of Ascend C. See docs/ascend-c-high-level.md. C++17.
#pragma once

#include <cstdint>

#include "graph/tensor.h"
#include "tiling/batch_norm_tiling.h"
#include "tiling/platform/platform_ascendc.h"

namespace AscendC {

/// The bytes of scratch memory with which BatchNorm takes one pass, and the fewest with which it works.
///
/// Both shapes are [B, S, H]; B is padded in `srcShape` only. `typeSize` is 2 or 4. Returns false, with the reason in
/// aclGetRecentErrMsg, for arguments that BatchNorm does not take.
bool GetBatchNormMaxMinTmpSize(const ge::Shape& srcShape, const ge::Shape& originSrcShape, uint32_t typeSize,
                               bool isReuseSource, uint32_t& maxValue, uint32_t& minValue, bool isBasicBlock = false);

/// Also returns false if `stackBufferByteSize` is below that minimum.
bool GetBatchNormNDTilingInfo(const ge::Shape& srcShape, const ge::Shape& originSrcShape, uint32_t stackBufferByteSize,
                              uint32_t typeSize, bool isReuseSource, BatchNormTiling& tiling,
                              bool isBasicBlock = false);

}  // namespace AscendC
