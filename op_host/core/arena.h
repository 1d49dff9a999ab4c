// Memory for a plan's tensors and tilings.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <vector>

namespace foothill::inline internal {

/// Hands out stable, maximally aligned memory for trivially destructible objects. A typical plan fits the first chunk.
class Arena {
 public:
  Arena() = default;
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;

  void* Allocate(size_t size) {
    size = (size + alignof(std::max_align_t) - 1) & -alignof(std::max_align_t);
    if (size > static_cast<size_t>(end_ - next_)) Grow(size);
    next_ += size;
    return next_ - size;
  }

  void Clear() {
    more_.clear();
    next_ = first_.data();
    end_ = next_ + first_.size();
  }

 private:
  static constexpr size_t kChunk = 4096;

  [[gnu::noinline]] void Grow(size_t size) {
    size = std::max(size, kChunk);
    next_ = more_.emplace_back(std::make_unique_for_overwrite<std::byte[]>(size)).get();
    end_ = next_ + size;
  }

  alignas(std::max_align_t) std::array<std::byte, kChunk> first_;
  std::byte* next_ = first_.data();
  std::byte* end_ = next_ + kChunk;
  std::vector<std::unique_ptr<std::byte[]>> more_;
};

}  // namespace foothill::inline internal
