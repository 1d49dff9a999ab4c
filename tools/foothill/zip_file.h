// A zip archive, read with libzip.
#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "tools/foothill/byte_source.h"

struct zip;

namespace foothill::command {

/// Copies share the open archive, as its members do. Failures throw BadInput.
class ZipFile {
 public:
  explicit ZipFile(const std::filesystem::path& path);

  /// The members' names, in the order of their indices.
  std::vector<std::string> Names() const;

  /// Reading the last byte checks the member's CRC. A read out of order first unpacks it into a temporary file.
  std::unique_ptr<ByteSource> Open(uint64_t index) const;

 private:
  std::shared_ptr<zip> archive_;
};

}  // namespace foothill::command
