// The tree in which the device reduces neighbouring lanes.
#pragma once

#include <cstdint>

#include "foothill/ascendc/vector_reduce.h"

namespace foothill::kernel {

/// FoldPairs reads and overwrites this many floats beyond its `count`.
inline constexpr int64_t kFoldSlack = 32;

/// Combines neighbours, level by level, until the first `results` of the `count` values are left. Both are powers of
/// two. Sums of ACL_FLOAT16 are rounded at every level, and stop at the largest finite value.
void FoldPairs(ascendc::Reduction reduction, aclDataType dtype, float* values, int64_t count, int64_t results);

}  // namespace foothill::kernel
