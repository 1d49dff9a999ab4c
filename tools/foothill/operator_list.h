// The operators that this installation has.
#pragma once

#include <set>
#include <string>

namespace foothill::command {

/// Each aclnnNAME for which the loaded libopapi exports aclnnNAMEGetWorkspaceSize.
std::set<std::string> ExportedOperators();

}  // namespace foothill::command
