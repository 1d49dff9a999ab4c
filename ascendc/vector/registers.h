// What a core's vector unit remembers between instructions.
#pragma once

#include <optional>

namespace foothill::ascendc {

/// A bit for each lane of a repeat.
using LaneBits = __uint128_t;

struct VectorRegisters {
  static constexpr LaneBits kAllLanes = ~LaneBits{0};

  LaneBits mask = kAllLanes;
  bool mask_counts = false;  // the mask's low word is a number of elements
  std::optional<float> dequantisation_scale;
};

}  // namespace foothill::ascendc
