// Products that read patches where they lie. Vectors run across output channels if there are enough of those, and
// otherwise along the positions.
#pragma once

#include <cstdint>
#include <span>

#include "op_kernel/convolution/patches.h"

namespace foothill::kernel {

/// The most columns that a panel has, on the SIMD target in use.
int64_t PanelColumns();

/// sums = a times panel, plus the row `start`; or plus the old sums, if that is null.
struct PanelProduct {
  OffsetMatrix a;
  const float* panel;  // dense, and followed by kTileSlack
  int64_t columns;
  const float* start;
  float* sums;  // rows have PanelColumns(), as has `start`
  int64_t pitch;
  bool depthwise;  // column j multiplies the elements that lie j after those of `a`
};

void Multiply(const PanelProduct& product);

/// sums = weights times the transposed patches, plus the column `start`; or plus the old sums, if that is null. A row
/// of sums has the layout of a plane of the patches, and holds no result in the margins.
struct RunProduct {
  OffsetMatrix patches;  // not by channel
  const float* weights;  // dense
  int64_t rows;
  const float* start;
  float* sums;
  int64_t pitch;  // leaves kTileSlack after the last position
};

void Multiply(const RunProduct& product);

/// Adds the row `factors`, which is followed by kTileSlack, times `patches` to the row `sums`. The positions lie side
/// by side in runs of `width`.
void AddDots(const float* factors, const OffsetMatrix& patches, int64_t width, float* sums);

/// Of rows that are `pitch` apart.
bool AreFinite(const float* values, int64_t rows, int64_t columns, int64_t pitch);

}  // namespace foothill::kernel
