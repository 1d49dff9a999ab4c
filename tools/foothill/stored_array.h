// An array in a file or an archive, read a box at a time.
#pragma once

#include <memory>
#include <optional>

#include "tools/foothill/box.h"
#include "tools/foothill/byte_source.h"
#include "tools/foothill/location.h"

namespace foothill::command {

/// Every BadInput from here starts with the location.
class StoredArray {
 public:
  /// Raw values, which fill the source.
  StoredArray(Location location, std::shared_ptr<ByteSource> source);

  /// Values that a header describes. They lie between the layout's offset and `end`.
  StoredArray(Location location, std::shared_ptr<ByteSource> source, Layout layout, int64_t end);

  const Location& location() const { return location_; }
  const Layout& layout() const { return layout_; }
  bool is_raw() const { return raw_; }
  int64_t bytes() const { return bytes_; }

  /// Raw values can be of any type. NumPy lacks bfloat16, so that is saved without a type, or as 16-bit integers.
  bool CanBeReadAs(const Dtype& dtype) const;

  /// Supplies what the file does not say itself, and checks its size. Raw values without a shape are a vector.
  void Describe(const Dtype* dtype, const std::optional<Dims>& shape);

  /// The box's values in row-major order and the host's byte order, valid until the next call.
  const std::byte* Read(const Box& box);

 private:
  template <class... Parts>
  [[noreturn]] void Fail(const Parts&... parts) const {
    throw BadInput(ToString(location_).c_str(), ": ", parts...);
  }

  void ReadRuns(const Box& box);
  void ToRowMajor(const Dims& extent);

  Location location_;
  std::shared_ptr<ByteSource> source_;
  Layout layout_;
  bool raw_;
  int64_t bytes_;
  std::vector<std::byte> values_;
  std::vector<std::byte> spare_;
};

}  // namespace foothill::command
