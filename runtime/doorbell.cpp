#include "runtime/doorbell.h"

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <thread>

#include "runtime/global_lock.h"

namespace foothill::inline internal {
namespace {

// Long enough to bridge the gap between a client's launches, since waking a sleeper costs the ringer some 10 us.
constexpr std::chrono::microseconds kSpinTime{200};
constexpr int kSpinsPerYield = 128;

}  // namespace

// std::atomic::wait has no deadline and cannot wake a given number of threads.
void Doorbell::Ring(int sleepers) {
  ++rings_;
  if (sleepers_ > 0) syscall(SYS_futex, &rings_, FUTEX_WAKE_PRIVATE, sleepers);
}

void Doorbell::Wait(uint32_t rings_seen, Deadline deadline) {
  const Deadline spin_end = std::min(Clock::now() + kSpinTime, deadline);
  do {
    for (int spin = 0; spin < kSpinsPerYield; ++spin) {
      if (Rings() != rings_seen) return;
      CpuRelax();
    }
    std::this_thread::yield();  // the thread we wait for may need this core
  } while (Clock::now() < spin_end);

  const std::chrono::nanoseconds left = deadline - Clock::now();
  if (left.count() <= 0) return;
  const timespec timeout{.tv_sec = left.count() / std::nano::den, .tv_nsec = left.count() % std::nano::den};
  ++sleepers_;
  syscall(SYS_futex, &rings_, FUTEX_WAIT_PRIVATE, rings_seen, deadline == kNever ? nullptr : &timeout);
  --sleepers_;
}

}  // namespace foothill::inline internal
