// An iteration space, and a walk over it in tiles.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>

#include "opdev/shape.h"
#include "runtime/parallel.h"

namespace foothill::kernel {

inline constexpr int kMaxLoopOperands = 6;

struct Loop {
  int64_t extent;
  int64_t tile;                                  // how many iterations one tile takes
  std::array<int64_t, kMaxLoopOperands> stride;  // in elements, by operand
};

/// Innermost first. There are always at least two loops, the missing ones of extent 1.
struct LoopNest {
  int rank;
  int operands;
  std::array<Loop, op::kMaxRank> loops;

  const Loop& operator[](int level) const { return loops[level]; }
  Loop& operator[](int level) { return loops[level]; }

  int64_t Count() const {
    int64_t count = 1;
    for (int level = 0; level < rank; ++level) count *= loops[level].extent;
    return count;
  }

  int64_t TileCount() const {
    int64_t count = 1;
    for (int level = 0; level < rank; ++level) count *= CeilDiv(loops[level].extent, loops[level].tile);
    return count;
  }

  /// "[64, 4096] in tiles of [1, 512]", outermost first.
  std::string Describe() const;
};

/// Steps through the tiles of a nest, innermost loop fastest.
class TileCursor {
 public:
  TileCursor(const LoopNest& nest, int64_t tile_index) : nest_(nest) {
    for (int level = 0; tile_index != 0; ++level) {
      const int64_t tiles = CeilDiv(nest[level].extent, nest[level].tile);
      Move(level, tile_index % tiles * nest[level].tile);
      tile_index /= tiles;
    }
  }

  /// The tile's first element in `operand`.
  int64_t offset(int operand) const { return offset_[operand]; }

  /// The tile's size along a loop, which is smaller at the loop's end.
  int64_t size(int level) const { return std::min(nest_[level].tile, nest_[level].extent - position_[level]); }

  void Next() {
    for (int level = 0; level < nest_.rank; ++level) {
      if (position_[level] + nest_[level].tile < nest_[level].extent) return Move(level, nest_[level].tile);
      Move(level, -position_[level]);
    }
  }

 private:
  void Move(int level, int64_t steps) {
    position_[level] += steps;
    for (int operand = 0; operand < nest_.operands; ++operand) offset_[operand] += steps * nest_[level].stride[operand];
  }

  const LoopNest& nest_;
  std::array<int64_t, op::kMaxRank> position_{};
  std::array<int64_t, kMaxLoopOperands> offset_{};
};

}  // namespace foothill::kernel
