// The lock for process-wide state, and the way such state is created.
#pragma once

#include <atomic>
#include <functional>

namespace foothill::inline internal {

/// Tells the core that this is a spin loop.
inline void CpuRelax() {
#if defined(__x86_64__)
  __builtin_ia32_pause();
#elif defined(__aarch64__)
  asm volatile("yield");
#endif
}

/// A spin lock for short sections that `fork` waits for, so that a child never inherits half-changed state.
/// It lives for ever, and no other GlobalLock may be taken while it is held.
class GlobalLock {
 public:
  /// `after_fork` runs in a forked child, with every GlobalLock free again.
  explicit GlobalLock(std::function<void()> after_fork = nullptr);

  void lock() {
    if (held_.exchange(true, std::memory_order_acquire)) LockSlowly();
  }
  void unlock() { held_.store(false, std::memory_order_release); }

 private:
  friend struct ForkHandlers;

  [[gnu::cold]] void LockSlowly() noexcept;

  std::atomic<bool> held_ = false;
  std::function<void()> after_fork_;
  GlobalLock* next_;
};

/// The one T of this library. It is never destroyed, since clients call in from their static destructors.
/// Hidden, since libraries that shared the pointer would each initialise it under a guard of their own.
template <class T>
[[gnu::visibility("hidden"), gnu::always_inline]] inline T& Immortal() {
  static T* const instance = []() __attribute__((noinline, cold)) { return new T(); }();
  return *instance;
}

}  // namespace foothill::inline internal
