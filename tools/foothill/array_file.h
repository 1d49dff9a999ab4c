// A .npy or raw file, read a box at a time.
#pragma once

#include <filesystem>
#include <fstream>
#include <optional>

#include "tools/foothill/box.h"

namespace foothill::command {

/// Every BadInput from here starts with the file's name.
class ArrayFile {
 public:
  explicit ArrayFile(const std::filesystem::path& path);

  bool is_raw() const { return layout_.offset == 0; }
  const Layout& layout() const { return layout_; }

  /// Supplies what the file does not say itself, and checks its size. Raw values without a shape are a vector.
  void Describe(const Dtype* dtype, const std::optional<Dims>& shape);

  /// The box's values in row-major order and the host's byte order, valid until the next call.
  const std::byte* Read(const Box& box);

 private:
  template <class... Parts>
  [[noreturn]] void Fail(const Parts&... parts) const {
    throw BadInput(path_.c_str(), ": ", parts...);
  }

  void Identify(std::string_view start);
  void ReadBytes(int64_t offset, void* to, int64_t bytes);
  void ReadRuns(const Box& box);
  void ToRowMajor(const Dims& extent);

  std::filesystem::path path_;
  std::ifstream stream_;
  int64_t size_ = 0;
  Layout layout_;
  std::vector<std::byte> values_;
  std::vector<std::byte> spare_;
};

}  // namespace foothill::command
