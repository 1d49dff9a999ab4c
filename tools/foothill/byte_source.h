// The bytes of a file, or of a member of an archive.
#pragma once

#include <bit>
#include <cstdint>
#include <string>

namespace foothill::command {

static_assert(std::endian::native == std::endian::little, "little-endian numbers are read in place");

class ByteSource {
 public:
  ByteSource() = default;
  ByteSource(const ByteSource&) = delete;
  ByteSource& operator=(const ByteSource&) = delete;
  virtual ~ByteSource() = default;

  virtual int64_t size() const = 0;

  /// Reads all of the range or throws BadInput. It is cheapest to start where the last read ended.
  virtual void Read(int64_t offset, void* to, int64_t bytes) = 0;

  std::string ReadString(int64_t offset, int64_t bytes) {
    std::string text(bytes, '\0');
    Read(offset, text.data(), bytes);
    return text;
  }
};

}  // namespace foothill::command
