#include "runtime/allocator.h"

#include <algorithm>
#include <mutex>
#include <new>
#include <optional>
#include <utility>

#include "runtime/error.h"
#include "runtime/extent_table.h"
#include "runtime/mapping.h"
#include "runtime/trace/timeline.h"

namespace foothill::inline internal {
namespace {

constexpr size_t kAlignment = 512;

constexpr size_t kSmallestMapping = size_t{256} << 10;
constexpr size_t kCacheBytes = size_t{512} << 20;
constexpr size_t kCacheBlocks = 4096;

/// Bytes after a block that take no memory until a client overruns into them, as a device's large pages forgive. ggml
/// keeps its rotary tables when the head size grows, which it can do eightfold.
size_t SlackAfter(size_t size) { return std::min(7 * size, size_t{8} << 20); }

size_t Charged(size_t size) { return (size + kAlignment - 1) & -kAlignment; }

[[noreturn]] void FailOnHost(size_t size) {
  Fail(ACL_ERROR_RT_MEMORY_ALLOCATION, "size must fit in the host's memory, got ", size, " bytes");
}

}  // namespace

class Allocator::Block {
 public:
  Block(int device, size_t capacity) : device_(device), capacity_(capacity) {
    if (capacity >= kSmallestMapping) {
      // A modest pinned block is a staging area sized for the worst case, which huge pages would fill.
      const bool staging = device == kPinnedHost && capacity < 8 * kHugePage;
      mapping_.emplace(capacity, SlackAfter(capacity), staging ? Mapping::Use::kPatchy : Mapping::Use::kDense);
    } else {
      heap_ = std::make_unique_for_overwrite<Unit[]>((capacity + SlackAfter(capacity)) / kAlignment);
    }
    entry_.emplace(data(), capacity + SlackAfter(capacity));
  }

  void Publish(size_t size) { entry_->Publish(size, capacity_ + SlackAfter(capacity_)); }
  void Withdraw() { entry_->Withdraw(); }

  int device() const { return device_; }
  size_t capacity() const { return capacity_; }
  std::byte* data() const { return mapping_ ? mapping_->data() : reinterpret_cast<std::byte*>(heap_.get()); }

 private:
  struct alignas(kAlignment) Unit {
    std::byte bytes[kAlignment];
  };

  int device_;
  size_t capacity_;
  std::optional<Mapping> mapping_;
  std::unique_ptr<Unit[]> heap_;
  std::optional<ExtentEntry> entry_;
};

Allocator& Allocator::Instance() { return Immortal<Allocator>(); }

void* Allocator::Allocate(int device, size_t size) {
  if (size == 0) Fail(ACL_ERROR_INVALID_PARAM, "size must be positive, got 0");
  if (size > kLargestBlock) FailOnHost(size);
  const size_t charged = Charged(size);
  Charge(device, charged);
  try {
    std::shared_ptr<Block> block = TakeCached(device, charged);
    if (!block) block = std::make_shared<Block>(device, charged);
    const std::lock_guard lock(lock_);
    live_.emplace(block->data(), Live{block, size});
    block->Publish(size);
    return block->data();
  } catch (const std::bad_alloc&) {
    Refund(device, charged);
    FailOnHost(size);
  }
}

void Allocator::Charge(int device, size_t bytes) {
  const uint64_t total = CurrentSettings().device_memory;
  std::unique_lock lock(lock_);
  const uint64_t free = total - std::min(total, in_use_[device]);
  if (device != kPinnedHost && bytes > free) {
    Fail(ACL_ERROR_RT_MEMORY_ALLOCATION, "size must fit in the ", free, " free bytes of device ", device, " (of ",
         total, "; see FOOTHILL_DEVICE_MEMORY), got ", bytes);
  }
  in_use_[device] += bytes;
  // Blocks that wait for queued work cannot be pushed out, so a client far ahead of its streams is held back here.
  const bool crowded = cached_bytes_ > kCacheBytes && cached_bytes_ + bytes > free;
  lock.unlock();
  TraceUse(device);
  if (crowded) ReleaseCache();
}

void Allocator::Refund(int device, size_t bytes) {
  {
    const std::lock_guard lock(lock_);
    in_use_[device] -= bytes;
  }
  TraceUse(device);
}

void Allocator::TraceUse(int device) {
  if (diagnostics.trace) trace::AddMemoryInUse(device, BytesInUse(device));
}

void Allocator::Free(void* pointer, bool pinned, const char* argument) {
  if (pointer == nullptr) Fail(ACL_ERROR_INVALID_PARAM, argument, " must not be null");
  int device = 0;
  Cache freed{{.block = nullptr, .fence = Fence::Now()}};
  {
    const std::lock_guard lock(lock_);
    const auto live = live_.find(static_cast<std::byte*>(pointer));
    if (live == live_.end() || (live->second.block->device() == kPinnedHost) != pinned) {
      Fail(ACL_ERROR_RT_PARAM_INVALID, argument, " must be a live block from ",
           pinned ? "aclrtMallocHost" : "aclrtMalloc", ", got ", AddressText(pointer));
    }
    freed.front().held = live->second.block.use_count() > 1;
    const Block& block = *(freed.front().block = live->second.block);
    cached_by_size_.emplace(std::pair(block.device(), block.capacity()), freed.begin());
    cache_.splice(cache_.end(), freed);
    cached_bytes_ += block.capacity();
    device = block.device();
    in_use_[device] -= Charged(live->second.size);
    live->second.block->Withdraw();
    live_.erase(live);
  }
  TraceUse(device);
  TrimCache(IsChecking() ? 0 : kCacheBytes, kCacheBlocks);  // the checker keeps freed blocks itself
}

Extent Allocator::Live::extent() const {
  return {block->data(), size, block->capacity() + SlackAfter(block->capacity())};
}

const Allocator::Live* Allocator::LiveAround(const void* pointer) const {
  const auto next = live_.upper_bound(static_cast<const std::byte*>(pointer));
  if (next == live_.begin()) return nullptr;
  const Live& live = std::prev(next)->second;
  return live.extent().IsAround(pointer) ? &live : nullptr;
}

std::shared_ptr<const void> Allocator::Hold(const void* pointer) {
  const std::lock_guard lock(lock_);
  const Live* live = LiveAround(pointer);
  return live != nullptr ? live->block : nullptr;
}

uint64_t Allocator::BytesInUse(int device) {
  const std::lock_guard lock(lock_);
  return in_use_[device];
}

void Allocator::ReleaseCache() {
  Fence::Now().Wait();
  TrimCache(0, 0);
}

// Here and below, entries die outside the lock: unmapping is slow, and a fence may hold the last reference to a stream.
std::shared_ptr<Allocator::Block> Allocator::TakeCached(int device, size_t capacity) {
  Cache taken;
  const std::lock_guard lock(lock_);
  const auto last = cached_by_size_.upper_bound({device, capacity + capacity / 8});
  const auto match = std::find_if(cached_by_size_.lower_bound({device, capacity}), last, [](const auto& entry) {
    return !entry.second->held && entry.second->fence.HasPassed();
  });
  if (match == last) return nullptr;
  MoveOut(match->second, taken);
  return taken.front().block;
}

void Allocator::TrimCache(size_t most_bytes, size_t most_blocks) {
  Cache evicted;
  const std::lock_guard lock(lock_);
  for (auto entry = cache_.begin();
       entry != cache_.end() && (cached_bytes_ > most_bytes || cache_.size() > most_blocks);) {
    if (!entry->fence.HasPassed()) break;  // later fences cover this one's work too
    MoveOut(entry++, evicted);
  }
}

void Allocator::MoveOut(Cache::iterator entry, Cache& to) {
  const auto [first, last] = cached_by_size_.equal_range({entry->block->device(), entry->block->capacity()});
  cached_by_size_.erase(std::find_if(first, last, [&](const auto& indexed) { return indexed.second == entry; }));
  cached_bytes_ -= entry->block->capacity();
  to.splice(to.end(), cache_, entry);
}

}  // namespace foothill::inline internal
