// Whole files, and a folder for those that must not outlive the command. Failures throw std::system_error.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace foothill::cc {

std::string ReadFile(const std::filesystem::path& path);
void WriteFile(const std::filesystem::path& path, std::string_view text);

class TemporaryFolder {
 public:
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  // A path in the folder that no earlier call gave.
  std::string NewPath(std::string_view extension);

 private:
  std::filesystem::path path_;
  int files_ = 0;
};

}  // namespace foothill::cc
