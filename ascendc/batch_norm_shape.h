// The rules on BatchNorm's shape and scratch memory, which the host's tiling and the kernel's call share.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "tiling/batch_norm_tiling.h"

namespace foothill::inline internal {

/// A device keeps three f32 tiles of all the rows and some of the columns, and each column's mean and variance.
struct BatchNormShape {
  int64_t rows;     // B, without padding
  int64_t columns;  // S * H
  int64_t element;  // bytes
  bool basic_block;

  /// The first rule that this breaks. The other members need one that breaks none.
  std::optional<std::string> BrokenRule() const;

  int64_t LeastScratch() const { return ScratchFor(ColumnUnit()); }
  int64_t MostScratch() const { return ScratchFor(columns); }

  /// `scratch` is at least LeastScratch().
  ::BatchNormTiling TilingFor(int64_t scratch) const;

 private:
  int64_t ColumnUnit() const;
  int64_t ScratchFor(int64_t tile_columns) const;
};

}  // namespace foothill::inline internal
