// How idle threads wait: a short spin, then sleep.
#pragma once

#include <atomic>
#include <chrono>
#include <climits>
#include <cstdint>

namespace foothill::inline internal {

using Clock = std::chrono::steady_clock;
using Deadline = Clock::time_point;
inline constexpr Deadline kNever = Deadline::max();

/// An event count. A waiter reads `Rings()`, checks its condition and then calls `Wait`, which returns at once if the
/// bell has rung in between. Ringing costs a system call only when a thread sleeps.
class alignas(64) Doorbell {
 public:
  uint32_t Rings() const { return rings_.load(); }

  /// Alerts every spinning waiter and up to `sleepers` sleeping ones.
  void Ring(int sleepers = INT_MAX);

  /// Returns after a ring, at the deadline, or for no reason.
  void Wait(uint32_t rings_seen, Deadline deadline = kNever);

  /// For a forked child, where nobody waits.
  void ForgetSleepers() { sleepers_ = 0; }

 private:
  std::atomic<uint32_t> rings_ = 0;
  std::atomic<int> sleepers_ = 0;
};

}  // namespace foothill::inline internal
