// The neighbours of a number among those that a float or complex dtype holds. A long double holds any INT64 exactly.
#pragma once

#include "acl/acl_base.h"

namespace foothill {

/// The least that is not below `value`, as if the dtype had no largest.
long double RoundUpTo(aclDataType dtype, long double value);

inline long double RoundDownTo(aclDataType dtype, long double value) { return -RoundUpTo(dtype, -value); }

}  // namespace foothill
