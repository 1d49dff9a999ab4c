// Finds the code that only a cube core would run, so that a launch without cube cores can refuse to drop it.
#pragma once

#include <string>
#include <string_view>

namespace foothill::cc {

inline constexpr const char* kNoteCubeCode = "::foothill::ascendc::NoteCubeCode()";

// Adds that call to each `if` that tests only ASCEND_IS_AIC, ASCEND_IS_AIV or g_coreType, and whose branch for a cube
// core does more than return. Macros must not have been expanded. No line moves.
std::string MarkCubeBranches(std::string_view text);

}  // namespace foothill::cc
