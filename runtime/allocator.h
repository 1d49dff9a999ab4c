// Device and pinned memory.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <list>
#include <map>
#include <memory>

#include "runtime/extent.h"
#include "runtime/global_lock.h"
#include "runtime/settings.h"
#include "runtime/stream.h"

namespace foothill::inline internal {

/// Stands for pinned host memory where a device number is expected.
inline constexpr int kPinnedHost = kMaxDevices;

inline constexpr size_t kLargestBlock = size_t{1} << 50;

/// A freed block goes to a cache, where it stays intact until it is reused or pushed out by later ones; neither
/// happens before the work that was queued when it was freed is done.
class Allocator {
 public:
  static Allocator& Instance();

  void* Allocate(int device, size_t size);

  /// `argument` names the pointer in errors.
  void Free(void* pointer, bool pinned, const char* argument);

  /// The live block that `pointer` lies in, or null. If it is freed while held, it stays intact for its holders and is
  /// never reused.
  std::shared_ptr<const void> Hold(const void* pointer);

  /// Counts `bytes` as in use. Throws if the device has fewer free.
  void Charge(int device, size_t bytes);
  void Refund(int device, size_t bytes);

  uint64_t BytesInUse(int device);

  /// Waits for queued work and empties the cache.
  void ReleaseCache();

 private:
  class Block;

  struct Cached {
    std::shared_ptr<Block> block;
    Fence fence;
    bool held = false;
  };
  using Cache = std::list<Cached>;  // oldest first

  std::shared_ptr<Block> TakeCached(int device, size_t capacity);
  void TraceUse(int device);
  void MoveOut(Cache::iterator entry, Cache& to);
  void TrimCache(size_t most_bytes, size_t most_blocks);

  struct Live {
    std::shared_ptr<Block> block;
    size_t size;

    Extent extent() const;
  };

  const Live* LiveAround(const void* pointer) const;

  GlobalLock lock_;
  std::map<const std::byte*, Live> live_;
  std::array<uint64_t, kMaxDevices + 1> in_use_{};
  Cache cache_;
  std::multimap<std::pair<int, size_t>, Cache::iterator> cached_by_size_;
  size_t cached_bytes_ = 0;
};

}  // namespace foothill::inline internal
