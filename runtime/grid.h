// The shape of a kernel launch: how many blocks, on which kinds of core.
#pragma once

#include <cstdint>

#include "runtime/settings.h"

namespace foothill::inline internal {

enum class CoreMix : uint8_t { kVector, kCube, kMix1To1, kMix1To2 };

/// A block takes one core, or in a mix one cube core and one or two vector cores. Each core is a participant; the
/// cube cores come first.
struct Grid {
  static constexpr int kMaxBlocks = 65535;

  CoreMix mix;
  int blocks;

  constexpr int CubeCores() const { return mix == CoreMix::kVector ? 0 : blocks; }
  constexpr int VectorCores() const {
    if (mix == CoreMix::kCube) return 0;
    return mix == CoreMix::kMix1To2 ? 2 * blocks : blocks;
  }
  constexpr int Participants() const { return CubeCores() + VectorCores(); }
};

/// How many blocks the chip runs at once, and so how many can meet at a barrier.
constexpr int ResidentBlocks(CoreMix mix, const Soc& soc) {
  return mix == CoreMix::kVector ? soc.vector_cores : soc.cube_cores;
}

constexpr const char* NameOf(CoreMix mix) {
  switch (mix) {
    case CoreMix::kVector: return "vector-only";
    case CoreMix::kCube: return "cube-only";
    case CoreMix::kMix1To1: return "mix 1:1";
    default: return "mix 1:2";
  }
}

}  // namespace foothill::inline internal
