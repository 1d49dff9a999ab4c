// The shape of a kernel launch: how many blocks, on which kinds of core.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "runtime/settings.h"

namespace foothill::inline internal {

enum class CoreMix : uint8_t { kVector, kCube, kMix1To1, kMix1To2 };

/// The cores that a barrier concerns.
enum class Scope : uint8_t { kAll, kCube, kVector };

/// Consecutive participants.
struct Team {
  int first;
  int count;

  constexpr bool Contains(int participant) const { return participant >= first && participant < first + count; }
};

/// A block takes one core, or in a mix one cube core and one or two vector cores. Each core is a participant; the
/// cube cores come first.
struct Grid {
  static constexpr int kMaxBlocks = 65535;

  /// Throws if `blocks` is out of range.
  static Grid Checked(CoreMix mix, int64_t blocks);

  CoreMix mix;
  int blocks;

  constexpr int CubeCores() const { return mix == CoreMix::kVector ? 0 : blocks; }
  constexpr int VectorCores() const {
    if (mix == CoreMix::kCube) return 0;
    return mix == CoreMix::kMix1To2 ? 2 * blocks : blocks;
  }
  constexpr int Participants() const { return CubeCores() + VectorCores(); }

  constexpr Team TeamOf(Scope scope) const {
    if (scope == Scope::kAll) return {0, Participants()};
    return scope == Scope::kCube ? Team{0, CubeCores()} : Team{CubeCores(), VectorCores()};
  }

  /// "block 3", by the index that the core itself sees; in a mix, "cube block 3" or "vector block 3".
  std::string Describe(int participant) const;
};

/// How many blocks the chip runs at once, and so how many can meet at a barrier.
constexpr int ResidentBlocks(CoreMix mix, const Soc& soc) {
  return mix == CoreMix::kVector ? soc.vector_cores : soc.cube_cores;
}

/// Why the grid's participants cannot wait for each other, if they cannot.
std::optional<std::string> ObstacleToWaiting(const Grid& grid);

constexpr const char* NameOf(CoreMix mix) {
  switch (mix) {
    case CoreMix::kVector: return "vector-only";
    case CoreMix::kCube: return "cube-only";
    case CoreMix::kMix1To1: return "mix 1:1";
    default: return "mix 1:2";
  }
}

}  // namespace foothill::inline internal
