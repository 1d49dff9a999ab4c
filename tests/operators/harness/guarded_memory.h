// Device memory that shows a stray access.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

namespace foothill::testing {

/// Filled with a known pattern, between guards of the same. AddressSanitizer also reports a read of the guards.
class GuardedMemory {
 public:
  explicit GuardedMemory(size_t size);
  ~GuardedMemory();
  GuardedMemory(const GuardedMemory&) = delete;
  GuardedMemory& operator=(const GuardedMemory&) = delete;

  std::byte* data() const { return block_.get() + kGuard; }
  std::vector<std::byte> Contents() const { return {data(), data() + size_}; }
  bool GuardsAreIntact() const;

 private:
  static constexpr size_t kGuard = 256;

  void CloseGuards() const;
  void OpenGuards() const;

  size_t size_;
  std::shared_ptr<std::byte> block_;
};

}  // namespace foothill::testing
