// Runs the foothill command in this process, on files that the tests write.
#pragma once

#include <absl/strings/str_replace.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "tools/foothill/command.h"
#include "tools/foothill/npy_header.h"

namespace foothill::command {

namespace fs = std::filesystem;
using Json = nlohmann::json;
using Words = std::vector<std::string>;

template <class T>
std::string Bytes(const std::vector<T>& values) {
  const auto* bytes = reinterpret_cast<const char*>(values.data());
  return {bytes, bytes + values.size() * sizeof(T)};
}

inline std::string Header(const std::string& text, char version = 1) {
  const std::string length = Bytes<uint32_t>({static_cast<uint32_t>(text.size())});
  return std::string(kNpyMagic) + version + '\0' + length.substr(0, version == 1 ? 2 : 4) + text;
}

inline std::string Npy(const std::string& descr, const Dims& shape, const std::string& values, bool fortran = false,
                       char version = 1) {
  return Header(absl::StrCat("{'descr': '", descr, "', 'fortran_order': ", fortran ? "True" : "False", ", 'shape': (",
                             absl::StrJoin(shape, ", "), shape.size() == 1 ? "," : "", "), } \n"),
                version) +
         values;
}

inline std::string Floats(const std::vector<float>& values) { return Npy("<f4", {std::ssize(values)}, Bytes(values)); }

class Command : public testing::Test {
 protected:
  ~Command() override { fs::remove_all(folder_); }

  std::string Write(const std::string& name, const std::string& bytes) {
    fs::create_directories((folder_ / name).parent_path());
    std::ofstream(folder_ / name, std::ios::binary) << bytes;
    return folder_ / name;
  }

  int Call(const Words& words) {
    std::ostringstream out;
    const int status = command::Run(words, out, out);
    output_ = absl::StrReplaceAll(out.str(), {{folder_.string() + "/", ""}});
    return status;
  }

  int CompareBytes(const std::string& golden, const std::string& actual, Words options = {}) {
    const auto extension = [](const std::string& bytes) { return bytes.starts_with(kNpyMagic) ? ".npy" : ".bin"; };
    options.insert(options.begin(), {"compare", Write(absl::StrCat("g", extension(golden)), golden),
                                     Write(absl::StrCat("a", extension(actual)), actual)});
    return Call(options);
  }

  /// Compares two paths under the test's folder.
  int CompareNamed(const std::string& golden, const std::string& actual, Words options = {}) {
    options.insert(options.begin(), {"compare", folder_ / golden, folder_ / actual});
    return Call(options);
  }

  const fs::path folder_ = fs::path(testing::TempDir()) / absl::StrCat("foothill-command-", getpid());
  std::string output_;  // with paths relative to the folder
};

}  // namespace foothill::command
