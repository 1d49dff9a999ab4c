#include "tools/foothill/pairing.h"

#include <set>

#include "tools/foothill/contents.h"
#include "tools/foothill/folder.h"

namespace foothill::command {
namespace {

namespace fs = std::filesystem;

/// Bad input ends only the pair that it is in.
template <class Action>
void Attempt(const Location& golden, const Location& actual, PairVisitor& visitor, const Action& action) try {
  action();
} catch (const BadInput& error) {
  visitor.Unpaired({golden, actual, Status::kBadInput, error.what()});
}

Outcome OneSided(const Location& golden, const Location& actual, bool expected) {
  return {golden, actual, Status::kDifferent, ToString(actual) + (expected ? " is missing" : " is extra")};
}

void VisitArchives(const fs::path& golden_path, const Archive& golden, const fs::path& actual_path,
                   const Archive& actual, PairVisitor& visitor) {
  std::set<std::string> names;
  for (const Archive* archive : {&golden, &actual}) {
    for (const auto& [name, open] : archive->arrays) names.insert(name);
    for (const Skipped& skipped : archive->skipped) visitor.Skip(skipped);
  }
  if (names.empty()) {
    for (const fs::path& path : {golden_path, actual_path}) visitor.Skip({{path}, "holds no arrays"});
  }
  for (const std::string& name : names) {
    const Location golden_member{golden_path, name};
    const Location actual_member{actual_path, name};
    if (!golden.arrays.contains(name) || !actual.arrays.contains(name)) {
      visitor.Unpaired(OneSided(golden_member, actual_member, golden.arrays.contains(name)));
      continue;
    }
    Attempt(golden_member, actual_member, visitor, [&] {
      StoredArray golden_array = golden.arrays.at(name)();
      StoredArray actual_array = actual.arrays.at(name)();
      visitor.Pair(golden_array, actual_array);
    });
  }
}

void VisitFiles(const fs::path& golden_path, const fs::path& actual_path, PairVisitor& visitor) {
  Contents golden = ReadContents(golden_path);
  Contents actual = ReadContents(actual_path);
  const bool archive = std::holds_alternative<Archive>(golden);
  if (golden.index() != actual.index()) {
    throw BadInput((archive ? golden_path : actual_path).c_str(), " is an archive of named arrays, but ",
                   (archive ? actual_path : golden_path).c_str(), " is a single array");
  }
  if (archive) {
    VisitArchives(golden_path, std::get<Archive>(golden), actual_path, std::get<Archive>(actual), visitor);
  } else {
    visitor.Pair(std::get<StoredArray>(golden), std::get<StoredArray>(actual));
  }
}

void VisitFolders(const fs::path& golden_path, const fs::path& actual_path, PairVisitor& visitor) {
  const Folder golden = ListFolder(golden_path);
  const Folder actual = ListFolder(actual_path);
  std::set<fs::path> names;
  for (const Folder* folder : {&golden, &actual}) {
    names.insert(folder->files.begin(), folder->files.end());
    for (const Skipped& skipped : folder->skipped) visitor.Skip(skipped);
  }
  for (const fs::path& name : names) {
    const Location golden_file{golden_path / name};
    const Location actual_file{actual_path / name};
    if (golden.files.contains(name) && actual.files.contains(name)) {
      Attempt(golden_file, actual_file, visitor, [&] { VisitFiles(golden_file.path, actual_file.path, visitor); });
    } else {
      visitor.Unpaired(OneSided(golden_file, actual_file, golden.files.contains(name)));
    }
  }
}

}  // namespace

void VisitPairs(const fs::path& golden, const fs::path& actual, PairVisitor& visitor) {
  Attempt({golden}, {actual}, visitor, [&] {
    for (const fs::path& path : {golden, actual}) {
      if (!fs::exists(path)) throw BadInput(path.c_str(), ": no such file or folder");
    }
    if (fs::is_directory(golden) != fs::is_directory(actual))
      throw BadInput("GOLDEN and ACTUAL must be two files or two folders, got one of each");
    (fs::is_directory(golden) ? VisitFolders : VisitFiles)(golden, actual, visitor);
  });
}

}  // namespace foothill::command
