// A regular file as a source of bytes.
#pragma once

#include <filesystem>
#include <memory>

#include "tools/foothill/byte_source.h"

namespace foothill::command {

/// Failures throw BadInput.
class File : public ByteSource {
 public:
  static std::unique_ptr<File> Open(const std::filesystem::path& path);

  /// An empty file under TMPDIR. It has no name, so it goes when it is closed.
  static std::unique_ptr<File> Temporary();

  ~File() override;

  int64_t size() const override { return size_; }
  void Read(int64_t offset, void* to, int64_t bytes) override;
  void Append(const void* from, int64_t bytes);

 private:
  File(int descriptor, int64_t size) : descriptor_(descriptor), size_(size) {}

  int descriptor_;
  int64_t size_;
};

}  // namespace foothill::command
