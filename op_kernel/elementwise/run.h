// Applies an operator's loop to one contiguous run of any length.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "op_kernel/elementwise/driver.h"

namespace foothill::kernel {

using ElementwiseInputs = std::span<const void* const>;
using ElementwiseInputArray = std::array<const void*, kMaxElementwiseInputs>;

/// Touches no memory beyond `count` elements. `out` may have any alignment, even with `mode.stream`.
void RunLoop(const ElementwiseLoop& loop, void* out, ElementwiseInputs inputs, int64_t count, LoopMode mode);

}  // namespace foothill::kernel
