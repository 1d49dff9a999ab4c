// PTO's tiles and global tensors without their static types, and the checks on them. C++17.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "foothill/ascendc/core.h"

namespace foothill::ascendc {

/// Rows and columns, of which the first `valid_rows` and `valid_columns` take part in an instruction.
struct TileRegion {
  LocalPointer start;
  int64_t element;  // bytes
  bool row_major;
  int64_t rows;
  int64_t columns;
  int64_t valid_rows;
  int64_t valid_columns;
};

using FiveAxes = std::array<int64_t, 5>;

/// The last two axes are rows and columns. The first three repeat the one that is not contiguous in the tile.
struct GlobalRegion {
  const void* start;
  FiveAxes shape;
  FiveAxes strides;  // elements
};

/// The whole of `tile`, which must have an address, and a valid region that is not empty and lies inside it.
std::byte* AccessTile(const Call& call, const char* operand, const TileRegion& tile);

/// The rest of each line's last block of 32 bytes becomes zeros, or else undefined.
void LoadTile(const Call& call, const TileRegion& to, const GlobalRegion& from, bool pad_with_zeros);
void StoreTile(const Call& call, const GlobalRegion& to, const TileRegion& from);

/// Checks a place in the cube unit's L1 buffer, which holds no data here.
void CheckMatrixAddress(const Call& call, int64_t address, int64_t bytes);

}  // namespace foothill::ascendc
