// Rotates pairs of elements in each row. See aclnnop/aclnn_rotary_position_embedding.h.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "acl/acl_base.h"
#include "op_kernel/tile/loop_nest.h"

namespace foothill::kernel {

enum class RotaryMode : uint8_t { kHalf, kInterleave, kQuarter, kInterleaveHalf };

/// Operands are numbered in the kernel's order.
struct RotaryTiling {
  aclDataType dtype;
  RotaryMode mode;
  int64_t depth;
  std::array<int64_t, 4> steps;  // between the elements of a row
  LoopNest rows;

  std::string Describe() const;
};

void Rotary(const RotaryTiling& tiling, void* y, const void* x, const void* cos, const void* sin);

}  // namespace foothill::kernel
