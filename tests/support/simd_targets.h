// The SIMD targets that a test can really run.
#pragma once

#include <vector>

namespace foothill::testing {

/// Whether this build has kernels for this value of FOOTHILL_SIMD, and this CPU can run them.
bool SimdTargetRuns(const char* target);

/// The values of FOOTHILL_SIMD to test: all that run, or only the one that the environment names. Throws if that one
/// does not run. Like ScopedSetting, it may initialise the library anew.
const std::vector<const char*>& SimdTargets();

}  // namespace foothill::testing
