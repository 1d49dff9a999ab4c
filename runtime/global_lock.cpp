#include "runtime/global_lock.h"

#include <pthread.h>

#include <mutex>
#include <thread>
#include <utility>

namespace foothill::inline internal {
namespace {

constinit std::mutex list_mutex;
constinit GlobalLock* first_lock = nullptr;

}  // namespace

struct ForkHandlers {
  static void Prepare() {
    list_mutex.lock();
    for (GlobalLock* lock = first_lock; lock != nullptr; lock = lock->next_) lock->lock();
  }

  static void Release() {
    for (GlobalLock* lock = first_lock; lock != nullptr; lock = lock->next_) lock->unlock();
    list_mutex.unlock();
  }

  static void ReleaseInChild() {
    Release();
    for (GlobalLock* lock = first_lock; lock != nullptr; lock = lock->next_) {
      if (lock->after_fork_) lock->after_fork_();
    }
  }
};

GlobalLock::GlobalLock(std::function<void()> after_fork) : after_fork_(std::move(after_fork)) {
  [[maybe_unused]] static const int registered =
      pthread_atfork(ForkHandlers::Prepare, ForkHandlers::Release, ForkHandlers::ReleaseInChild);
  const std::lock_guard lock(list_mutex);
  next_ = std::exchange(first_lock, this);
}

void GlobalLock::LockSlowly() noexcept {
  constexpr int kSpinsBeforeYield = 64;
  for (int spins = 0; held_.load(std::memory_order_relaxed) || held_.exchange(true, std::memory_order_acquire);) {
    if (spins < kSpinsBeforeYield) {
      ++spins;
      CpuRelax();
    } else {
      std::this_thread::yield();
    }
  }
}

}  // namespace foothill::inline internal
