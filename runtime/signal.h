// A one-time happening that threads and streams can wait for.
#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <vector>

#include "foothill/error.h"
#include "runtime/doorbell.h"
#include "runtime/trace/timeline.h"
#include "runtime/worker_pool.h"

namespace foothill::inline internal {

class Stream;

/// A recorded event being reached, or a host callback returning.
class Signal {
 public:
  /// The stream that sets a signal, and how far it must get.
  struct Source {
    std::weak_ptr<Stream> stream;
    uint64_t ticket;
    trace::Track track;
  };

  Signal();

  /// Only while work is observed, and before the signal is shared.
  void set_source(Source source) { source_ = std::move(source); }
  const std::optional<Source>& source() const { return source_; }

  /// Lets the source run as far as it must.
  void Demand() const;

  /// Call once. Schedules the jobs parked here.
  void Set(std::optional<Error> error = std::nullopt);

  /// A signal that was pending at `fork` counts as set in the child, where nothing is left to set it.
  bool IsSet() const;

  /// Keeps `job` until the signal is set. False if it is set already.
  bool Park(std::shared_ptr<Job> job);

  /// False at the deadline.
  bool Wait(Deadline deadline) const;

  /// Valid once set.
  Clock::time_point time() const { return time_; }
  const std::optional<Error>& error() const { return error_; }

 private:
  std::atomic<bool> set_ = false;
  int forks_at_birth_;
  Clock::time_point time_;
  std::optional<Error> error_;
  std::optional<Source> source_;
  std::vector<std::shared_ptr<Job>> parked_;
};

}  // namespace foothill::inline internal
