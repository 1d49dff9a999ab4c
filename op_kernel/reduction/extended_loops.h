// Scalar loops whose totals cannot overflow or underflow, for the rare block of outputs whose quick totals did.
#pragma once

#include "op_kernel/reduction/driver.h"

namespace foothill::kernel {

// For a `result` that is a float or complex.
ReductionLoops ExtendedSumLoops(aclDataType result);
ReductionLoops ExtendedProdLoops(aclDataType result);

/// The same, or for INT64.
ReductionLoops ExtendedMeanLoops(aclDataType result);

// For a `result` among op::kFloats.
ReductionLoops ExtendedNansumLoops(aclDataType result);
ReductionLoops ExtendedNormTwoLoops(aclDataType result);
ReductionLoops ExtendedNormPowerLoops(aclDataType result);

}  // namespace foothill::kernel
