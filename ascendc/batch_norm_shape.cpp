#include "ascendc/batch_norm_shape.h"

#include <absl/strings/str_cat.h>

#include <algorithm>

#include "foothill/ascendc/core.h"

namespace foothill::inline internal {
namespace {

constexpr int64_t kBlock = ascendc::kBlockBytes;
constexpr int64_t kFloat = sizeof(float);
constexpr int64_t kHalf = 2;
constexpr int64_t kTiles = 3;

constexpr int64_t kBasicRows = 8;
constexpr int64_t kBasicColumns = 64;
constexpr int64_t kBasicColumnLimit = 2048;

constexpr int64_t kMostElements = 1 << 27;  // so that every size fits 32 bits

}  // namespace

std::optional<std::string> BatchNormShape::BrokenRule() const {
  if (element != kHalf && element != kFloat) return absl::StrCat("typeSize must be 2 or 4, got ", element);
  const auto rule = [&](const auto&... parts) {
    return absl::StrCat(parts..., ", got B = ", rows, " and S * H = ", columns);
  };
  if (rows < 1 || columns < 1 || columns > kMostElements / rows) {
    return rule("the input must have from 1 to ", kMostElements, " elements");
  }
  if (columns * element % kBlock != 0) return rule("S * H must be a multiple of ", kBlock / element);
  if (basic_block && (rows % kBasicRows != 0 || columns % kBasicColumns != 0 || columns >= kBasicColumnLimit)) {
    return rule("with isBasicBlock, B must be a multiple of 8 and S * H a multiple of 64 below 2048");
  }
  return std::nullopt;
}

int64_t BatchNormShape::ColumnUnit() const { return basic_block ? kBasicColumns : kBlock / element; }

int64_t BatchNormShape::ScratchFor(int64_t tile_columns) const {
  return (kTiles * rows * tile_columns + 2 * columns) * kFloat;
}

::BatchNormTiling BatchNormShape::TilingFor(int64_t scratch) const {
  const int64_t floats = scratch / kFloat;
  const int64_t moments = element == kFloat ? 0 : 2 * columns;  // f32 ones go straight to the outputs
  const int64_t width = std::min(columns, (floats - moments) / (kTiles * rows) / ColumnUnit() * ColumnUnit());
  const int64_t tile = rows * width;
  const int64_t tail = columns % width;
  const auto field = [](int64_t value) { return static_cast<uint32_t>(value); };
  return {.originalBLength = field(rows),
          .meanVarSize = field(columns),
          .meanTmpTensorPos = 0,
          .varianceTmpTensorPos = field(columns),
          .tmpBufSize = field(floats),
          .oneTmpSize = field(tile),
          .firstTmpStartPos = field(moments),
          .secondTmpStartPos = field(moments + tile),
          .thirdTmpStartPos = field(moments + 2 * tile),
          .loopRound = field(columns / width),
          .inputTailSize = field(rows * tail),
          .inputTailPos = field(columns - tail),
          .meanVarTailSize = field(tail),
          .meanVarTailPos = field(columns - tail),
          .bshCurLength = field(tile),
          .shCurLength = field(width),
          .firstDimValueBack = 1 / static_cast<float>(rows),
          .castHalfRepStride = field(kBasicColumns * kHalf / kBlock),
          .shCurLengthBlockNum = field(width * kFloat / kBlock),
          .castHalfOutRepStride = field(columns * kHalf / kBlock)};
}

}  // namespace foothill::inline internal
