// Elements of any dtype as doubles, written without the library's conversions so that it can judge them.
#pragma once

#include <cstddef>
#include <cstdint>

#include "acl/acl_base.h"

namespace foothill::testing {

/// Floats round to nearest even; integers truncate and wrap.
void Encode(aclDataType dtype, double value, std::byte* array, int64_t index);

/// A complex element with an imaginary part reads as NaN.
double Decode(aclDataType dtype, const std::byte* array, int64_t index);

double RoundTo(aclDataType dtype, double value);

}  // namespace foothill::testing
