// What a file holds: one array, or an archive of named ones.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <variant>

#include "tools/foothill/stored_array.h"

namespace foothill::command {

struct Archive {
  /// Each is opened on demand, so that a bad one does not hide the others.
  std::map<std::string, std::function<StoredArray()>> arrays;
  std::vector<Skipped> skipped;
};

using Contents = std::variant<StoredArray, Archive>;

/// Reads headers only. Every BadInput from here, or from opening a member, starts with the location.
Contents ReadContents(const std::filesystem::path& path);

}  // namespace foothill::command
