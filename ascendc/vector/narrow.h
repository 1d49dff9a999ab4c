// The second half of a Cast: from f32 to the destination's type.
#pragma once

#include <cstdint>

#include "foothill/ascendc/vector_cast.h"

namespace foothill::kernel {

/// Rounds by `mode` and saturates. A float type keeps infinity and NaN; an integer type takes NaN as 0. ACL_FLOAT
/// means whole numbers in f32, and ACL_INT4 needs an even count.
void NarrowFloats(aclDataType dtype, AscendC::RoundMode mode, void* to, const float* from, int64_t count);

}  // namespace foothill::kernel
