#include "tools/foothill/compare_paths.h"

#include <set>

namespace foothill::command {
namespace {

namespace fs = std::filesystem;

Outcome Uncompared(const fs::path& golden, const fs::path& actual, Status status, const std::string& reason) {
  Outcome outcome;
  outcome.golden_path = golden;
  outcome.actual_path = actual;
  outcome.status = status;
  outcome.reason = reason;
  return outcome;
}

// A raw file takes what the options leave open from a partner that has a header.
void Describe(ArrayFile& file, const ArrayFile& partner, const Dtype* dtype, const std::optional<Dims>& shape) {
  if (!file.is_raw() || partner.is_raw()) return file.Describe(dtype, shape);
  file.Describe(dtype != nullptr ? dtype : partner.layout().dtype, shape.value_or(partner.layout().shape));
}

Outcome CompareFiles(const fs::path& golden_path, const fs::path& actual_path, const CompareOptions& options) try {
  ArrayFile golden(golden_path);
  ArrayFile actual(actual_path);
  Describe(golden, actual, options.golden_dtype, options.shape);
  Describe(actual, golden, options.actual_dtype, options.shape);
  Outcome outcome = Uncompared(golden_path, actual_path, Status::kDifferent, "");
  outcome.golden = golden.layout();
  outcome.actual = actual.layout();
  if (outcome.golden.shape != outcome.actual.shape || outcome.golden.dtype->parts != outcome.actual.dtype->parts) {
    outcome.reason = absl::StrCat(outcome.golden_path, " is ", outcome.golden.dtype->name, " ",
                                  ToString(outcome.golden.shape), ", but ", outcome.actual_path, " is ",
                                  outcome.actual.dtype->name, " ", ToString(outcome.actual.shape));
    return outcome;
  }
  outcome.comparison = Compare(golden, actual, options.tolerance);
  if (outcome.comparison->figures.differing == 0) outcome.status = Status::kEqual;
  return outcome;
} catch (const BadInput& error) {
  return Uncompared(golden_path, actual_path, Status::kBadInput, error.what());
}

std::set<fs::path> ArraysUnder(const fs::path& folder) {
  std::set<fs::path> names;
  for (const auto& entry : fs::recursive_directory_iterator(folder, fs::directory_options::follow_directory_symlink)) {
    // An .npz is listed so that it is refused, and not passed over as if it were equal.
    const fs::path extension = entry.path().extension();
    if ((extension == ".npy" || extension == ".bin" || extension == ".npz") && !entry.is_directory())
      names.insert(entry.path().lexically_relative(folder));
  }
  return names;
}

std::vector<Outcome> CompareFolders(const CompareOptions& options) {
  const std::set<fs::path> expected = ArraysUnder(options.golden);
  const std::set<fs::path> present = ArraysUnder(options.actual);
  std::set<fs::path> names = expected;
  names.insert(present.begin(), present.end());
  if (names.empty()) throw BadInput("neither folder holds a .npy or .bin file");

  std::vector<Outcome> outcomes;
  for (const fs::path& name : names) {
    const fs::path golden = options.golden / name;
    const fs::path actual = options.actual / name;
    if (expected.contains(name) && present.contains(name)) {
      outcomes.push_back(CompareFiles(golden, actual, options));
    } else {
      const char* state = expected.contains(name) ? " is missing" : " is extra";
      outcomes.push_back(Uncompared(golden, actual, Status::kDifferent, actual.string() + state));
    }
  }
  return outcomes;
}

}  // namespace

std::vector<Outcome> ComparePaths(const CompareOptions& options) try {
  const Device device;
  for (const fs::path& path : {options.golden, options.actual}) {
    if (!fs::exists(path)) throw BadInput(path.c_str(), ": no such file or folder");
  }
  if (fs::is_directory(options.golden) != fs::is_directory(options.actual))
    throw BadInput("GOLDEN and ACTUAL must be two files or two folders, got one of each");
  if (fs::is_directory(options.golden)) return CompareFolders(options);
  return {CompareFiles(options.golden, options.actual, options)};
} catch (const std::runtime_error& error) {
  return {Uncompared(options.golden, options.actual, Status::kBadInput, error.what())};
}

}  // namespace foothill::command
