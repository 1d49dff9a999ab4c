// Keeps --dtype and --shape from being ignored.
#pragma once

#include "tools/foothill/compare_options.h"

namespace foothill::command {

/// Throws BadInput for an option that describes no array and that some header contradicts. Reads headers only.
void CheckOptionsApply(const CompareOptions& options);

}  // namespace foothill::command
