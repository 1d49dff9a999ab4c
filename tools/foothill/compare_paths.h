// Pairs up the files under two paths and compares them.
#pragma once

#include "tools/foothill/compare_options.h"
#include "tools/foothill/report.h"

namespace foothill::command {

/// At least one outcome. Bad input is an outcome too, so that one file does not hide the rest of a folder.
std::vector<Outcome> ComparePaths(const CompareOptions& options);

}  // namespace foothill::command
