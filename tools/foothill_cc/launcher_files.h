// Writes the `aclrtlaunch_<name>` functions, through which plain C++ launches kernels.
#pragma once

#include <filesystem>
#include <span>
#include <string_view>

#include "tools/foothill_cc/kernel_finder.h"

namespace foothill::cc {

// By this ending `foothill-cc --wrap` tells kernel sources from a target's others.
inline constexpr std::string_view kLauncherSourceSuffix = ".launchers.cpp";

// Writes `output`, which includes `source` and defines its launchers. Beside it go a header for each kernel, and
// launchers.h, which they all include and which changes when any of them does: a build system cannot know their
// names, but can watch that one. Headers are touched only to change them, and those of former kernels are removed.
void WriteLauncherFiles(const std::filesystem::path& source, std::span<const Kernel> kernels,
                        const std::filesystem::path& output);

}  // namespace foothill::cc
