// What the host tells AscendC::BatchNorm. C++17.
#pragma once

#include <cstdint>

/// How a device works through [B, S * H] in passes of whole columns. Positions and sizes count floats.
struct BatchNormTiling {
  uint32_t originalBLength = 0;  // rows, without padding
  uint32_t meanVarSize = 0;      // columns
  uint32_t meanTmpTensorPos = 0;
  uint32_t varianceTmpTensorPos = 0;
  uint32_t tmpBufSize = 0;
  uint32_t oneTmpSize = 0;  // of each of the three tiles in the scratch memory
  uint32_t firstTmpStartPos = 0;
  uint32_t secondTmpStartPos = 0;
  uint32_t thirdTmpStartPos = 0;
  uint32_t loopRound = 0;  // full passes
  uint32_t inputTailSize = 0;
  uint32_t inputTailPos = 0;
  uint32_t meanVarTailSize = 0;  // columns that the full passes leave
  uint32_t meanVarTailPos = 0;
  uint32_t bshCurLength = 0;
  uint32_t shCurLength = 0;  // columns in a full pass
  float firstDimValueBack = 0;
  uint32_t castHalfRepStride = 0;  // these three count blocks of 32 bytes
  uint32_t shCurLengthBlockNum = 0;
  uint32_t castHalfOutRepStride = 0;
};

namespace AscendC::tiling {
using ::BatchNormTiling;
}  // namespace AscendC::tiling

namespace optiling {
using ::BatchNormTiling;
}  // namespace optiling
