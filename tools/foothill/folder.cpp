#include "tools/foothill/folder.h"

#include <algorithm>

#include "tools/foothill/file_format.h"

namespace foothill::command {
namespace {

namespace fs = std::filesystem;

/// `ancestors` holds the canonical path of each folder on the way down.
void Descend(const fs::path& path, const fs::path& relative, std::set<fs::path> ancestors, Folder& folder) {
  if (!ancestors.insert(fs::canonical(path)).second) {
    folder.skipped.push_back({{path}, "a link to a folder that holds it"});
    return;
  }
  for (const fs::directory_entry& entry : fs::directory_iterator(path)) {
    const fs::path name = relative / entry.path().filename();
    std::error_code unreachable;
    if (fs::is_directory(entry.path(), unreachable)) {
      Descend(entry.path(), name, ancestors, folder);
    } else if (unreachable || FormatOfName(name)) {  // a broken link may stand for a whole folder of arrays
      folder.files.insert(name);
    } else {
      folder.skipped.push_back({{entry.path()}, "not a .npy, .npz, .safetensors or .bin file"});
    }
  }
}

}  // namespace

Folder ListFolder(const fs::path& path) try {
  Folder folder;
  Descend(path, {}, {}, folder);
  std::ranges::sort(folder.skipped, [](const auto& a, const auto& b) { return a.location.path < b.location.path; });
  return folder;
} catch (const fs::filesystem_error& error) {
  throw BadInput(error.path1().c_str(), ": cannot be listed: ", error.code().message());
}

}  // namespace foothill::command
