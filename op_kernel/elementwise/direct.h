// The elementwise driver's ways for operands that need no staging in tiles. Each returns false, having done nothing,
// if these do.
#pragma once

#include <cstdint>

#include "op_kernel/elementwise/driver.h"
#include "op_kernel/elementwise/run.h"

namespace foothill::kernel {

/// For long rows, along which each operand is either contiguous and of the loop's type, or one repeated value.
bool ComputeDirectly(const ElementwiseTiling& tiling, const ElementwiseLoop& loop, void* out, ElementwiseInputs inputs,
                     bool stream);

/// For a copy that converts nothing, or converts long contiguous rows.
bool CopyDirectly(const ElementwiseTiling& tiling, void* to, const void* from, bool stream);

/// Whether a copy that converts nothing transposes its two innermost loops by TransposeBand, a band a tile.
bool CopiesInBands(const LoopNest& nest, int64_t element_size);

}  // namespace foothill::kernel
