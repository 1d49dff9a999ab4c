// Compares all the arrays under two paths.
#pragma once

#include "tools/foothill/compare_options.h"
#include "tools/foothill/report.h"

namespace foothill::command {

/// At least one outcome. Bad input is an outcome too, so that one file does not hide the rest of a folder.
Report ComparePaths(const CompareOptions& options);

}  // namespace foothill::command
