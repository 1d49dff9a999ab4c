// Storage for the objects behind C handles, which tells a live handle from a stale or foreign one.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <new>
#include <utility>

#include "runtime/check/handles.h"
#include "runtime/error.h"
#include "runtime/global_lock.h"

namespace foothill::inline internal {

/// What the checker calls a T that is never destroyed. Null if that is no leak.
template <class T>
inline constexpr const char* kLeakNoun = nullptr;

/// A handle is the address of a T in a slab that is never unmapped. Freed slots are reused first-in first-out, and
/// only once kQuarantine others have been freed, so that a stale handle stays recognisable for a long time.
template <class T>
class HandleTable {
 public:
  static constexpr size_t kQuarantine = 1024;

  template <class... Args>
  T* Create(Args&&... args) {
    Slot* slot = TakeSlot();
    try {
      T* object = new (slot->storage) T(std::forward<Args>(args)...);
      slot->live.store(true, std::memory_order_release);
      if (IsChecking()) [[unlikely]]
        check::OnCreateHandle(object, kLeakNoun<T>);
      return object;
    } catch (...) {
      ReturnSlot(slot);
      throw;
    }
  }

  /// Null unless `handle` is live.
  T* Find(const void* handle) const {
    Slot* slot = SlotAt(handle);
    return slot != nullptr && slot->live.load(std::memory_order_acquire) ? slot->object() : nullptr;
  }

  /// The object behind the C function's `argument`.
  T& Get(const void* handle, const char* argument, int null_status, int stale_status) const {
    T* object = Find(handle);
    if (object == nullptr) {
      if (handle == nullptr) Fail(null_status, argument, " must not be null");
      FailAsStale(stale_status, argument, handle);
    }
    return *object;
  }

  /// False if `handle` was not live.
  bool Destroy(const void* handle) {
    Slot* slot = SlotAt(handle);
    if (slot == nullptr || !slot->live.exchange(false, std::memory_order_acq_rel)) return false;
    if (IsChecking()) [[unlikely]]
      check::OnDestroyHandle(handle);
    std::destroy_at(slot->object());
    ReturnSlot(slot);
    return true;
  }

 private:
  struct Slot {
    T* object() { return std::launder(reinterpret_cast<T*>(storage)); }

    alignas(T) std::byte storage[sizeof(T)];
    std::atomic<bool> live;
    Slot* next_free;
  };

  // Each slab is twice the one before, so a lookup visits few of them.
  static constexpr size_t SlabSize(size_t slab) { return 2 * kQuarantine << slab; }

  Slot* SlotAt(const void* handle) const {
    for (size_t slab = 0; Slot* first = slabs_[slab].load(std::memory_order_acquire); ++slab) {
      const uintptr_t offset = reinterpret_cast<uintptr_t>(handle) - reinterpret_cast<uintptr_t>(first);
      if (offset < SlabSize(slab) * sizeof(Slot)) {
        return offset % sizeof(Slot) == 0 ? static_cast<Slot*>(const_cast<void*>(handle)) : nullptr;
      }
    }
    return nullptr;
  }

  Slot* TakeSlot() {
    const std::lock_guard lock(lock_);
    if (free_count_ > kQuarantine) {
      --free_count_;
      return std::exchange(oldest_free_, oldest_free_->next_free);
    }
    if (unused_ == slab_end_) AddSlab();
    return unused_++;
  }

  void ReturnSlot(Slot* slot) {
    const std::lock_guard lock(lock_);
    (free_count_++ == 0 ? oldest_free_ : newest_free_->next_free) = slot;
    newest_free_ = slot;
  }

  [[gnu::noinline]] void AddSlab() {
    unused_ = new Slot[SlabSize(slab_count_)]();
    slab_end_ = unused_ + SlabSize(slab_count_);
    slabs_[slab_count_++].store(unused_, std::memory_order_release);
  }

  std::array<std::atomic<Slot*>, 40> slabs_{};  // more than the address space holds, so a null always ends the list
  alignas(64) GlobalLock lock_;
  size_t slab_count_ = 0;
  Slot* unused_ = nullptr;
  Slot* slab_end_ = nullptr;
  Slot* oldest_free_ = nullptr;
  Slot* newest_free_ = nullptr;
  size_t free_count_ = 0;
};

}  // namespace foothill::inline internal
