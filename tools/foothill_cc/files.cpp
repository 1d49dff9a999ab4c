#include "tools/foothill_cc/files.h"

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <system_error>

namespace foothill::cc {
namespace {

void Check(bool succeeded, const char* action, const std::filesystem::path& path) {
  if (!succeeded) throw std::system_error(errno, std::generic_category(), action + path.string());
}

}  // namespace

std::string ReadFile(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  Check(file.is_open(), "cannot read ", path);
  std::ostringstream text;
  text << file.rdbuf();
  return std::move(text).str();
}

void WriteFile(const std::filesystem::path& path, std::string_view text) {
  std::ofstream file(path, std::ios::binary);
  file << text << std::flush;
  Check(file.good(), "cannot write ", path);
}

TemporaryFolder::TemporaryFolder() {
  std::string pattern = std::filesystem::temp_directory_path() / "foothill-cc.XXXXXX";
  Check(mkdtemp(pattern.data()) != nullptr, "cannot create ", pattern);
  path_ = pattern;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string TemporaryFolder::NewPath(std::string_view extension) {
  return path_ / std::to_string(files_++).append(extension);
}

}  // namespace foothill::cc
