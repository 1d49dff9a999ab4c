// The files under a folder.
#pragma once

#include <filesystem>
#include <set>
#include <vector>

#include "tools/foothill/location.h"

namespace foothill::command {

struct Folder {
  std::set<std::filesystem::path> files;  // those to compare, relative to the folder
  std::vector<Skipped> skipped;
};

/// Goes to any depth, and follows links. Throws BadInput if a folder cannot be read.
Folder ListFolder(const std::filesystem::path& path);

}  // namespace foothill::command
