// Whether a scalar argument lies in the range of an integer dtype.
#pragma once

#include "opdev/common_types.h"

namespace foothill {

/// Whether an element of `dtype` holds `scalar` without wrapping or saturating. A fraction or an imaginary part is
/// dropped first, as in a cast; NaN is in no integer's range. True for BOOL and for every float or complex dtype.
bool IsInRange(const aclScalar& scalar, aclDataType dtype);

/// Refuses a scalar that is not IsInRange. Fractions are the business of op::CheckScalarFits.
void CheckScalarInRange(const char* argument, const aclScalar& scalar, aclDataType dtype);

}  // namespace foothill
