// Consecutive numbers in a tile. C++17.
#pragma once

#include <cstdint>
#include <cstring>
#include <type_traits>

#include "foothill/ascendc/scratch.h"
#include "foothill/ascendc/tile_access.h"
#include "pto/tile.hpp"

namespace pto {

/// Fills the valid columns with start, start + 1, ..., or with start, start - 1, ... Integers wrap.
template <class TileData, class T, int descending>
void TCI(TileData& dst, T start, foothill::CallSite site = {}) {
  static_assert(std::is_same_v<T, typename TileData::DType>, "start must have the tile's type");
  static_assert(sizeof(T) == 2 || sizeof(T) == 4, "the type must have 16 or 32 bits");
  static_assert(TileData::Rows == 1, "the tile must have one row");
  foothill::ascendc::TileRegion row = dst.region();
  row.valid_rows = 1;  // the instruction ignores them
  std::byte* out = foothill::ascendc::AccessTile({"TCI", site}, "dst", row);

  using Wide = std::conditional_t<std::is_integral_v<T>, int64_t, double>;
  for (int64_t k = 0; k < row.valid_columns; ++k) {
    const auto value = static_cast<T>(static_cast<Wide>(start) + static_cast<Wide>(descending != 0 ? -k : k));
    std::memcpy(out + k * row.element, &value, sizeof value);
  }
}

/// The same values. `tmp` holds 768 bytes for a type of 32 bits, or 1792 for one of 16.
template <class TileData, class TileDataTmp, class T, int descending>
void TCI(TileData& dst, T start, TileDataTmp& tmp, foothill::CallSite site = {}) {
  TCI<TileData, T, descending>(dst, start, site);
  foothill::ascendc::SpendScratch({"TCI", site}, "tmp", foothill::ascendc::BufferOf(tmp.Elements()),
                                  sizeof(T) == 4 ? 768 : 1792);
}

}  // namespace pto
