// Device and pinned memory.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <list>
#include <map>
#include <memory>

#include "runtime/global_lock.h"
#include "runtime/settings.h"
#include "runtime/stream.h"

namespace foothill::inline internal {

/// Stands for pinned host memory where a device number is expected.
inline constexpr int kPinnedHost = kMaxDevices;

/// A freed block goes to a cache, where it stays intact until it is reused or pushed out by later ones; neither
/// happens before the work that was queued when it was freed is done.
class Allocator {
 public:
  static Allocator& Instance();

  void* Allocate(int device, size_t size);

  /// `argument` names the pointer in errors.
  void Free(void* pointer, bool pinned, const char* argument);

  /// Whether `pointer` lies in a live block.
  bool Owns(const void* pointer);

  uint64_t BytesInUse(int device);

  /// Waits for queued work and empties the cache.
  void ReleaseCache();

 private:
  class Block;

  struct Cached {
    std::shared_ptr<Block> block;
    Fence fence;
  };
  using Cache = std::list<Cached>;  // oldest first

  void Charge(int device, size_t bytes);
  std::shared_ptr<Block> TakeCached(int device, size_t capacity);
  void MoveOut(Cache::iterator entry, Cache& to);
  void TrimCache(size_t most_bytes, size_t most_blocks);

  struct Live {
    std::shared_ptr<Block> block;
    size_t charged;
  };

  GlobalLock lock_;
  std::map<const std::byte*, Live> live_;
  std::array<uint64_t, kMaxDevices + 1> in_use_{};
  Cache cache_;
  std::multimap<std::pair<int, size_t>, Cache::iterator> cached_by_size_;
  size_t cached_bytes_ = 0;
};

}  // namespace foothill::inline internal
