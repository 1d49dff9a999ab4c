// Waits that depend on a host callback, which in turn may wait for anything.
#pragma once

#include <memory>

#include "runtime/signal.h"

namespace foothill::inline internal {

/// The unfinished host callback that `awaited` is, or is held up by through any chain of events. Otherwise null.
std::shared_ptr<const Signal> BlockingCallback(std::shared_ptr<const Signal> awaited);

/// Watches one wait without a deadline for a cycle in the wait-for graph of threads and host callbacks.
class DeadlockDetector {
 public:
  DeadlockDetector() = default;
  ~DeadlockDetector();
  DeadlockDetector(const DeadlockDetector&) = delete;
  DeadlockDetector& operator=(const DeadlockDetector&) = delete;

  /// Whether the wait can never end, given the signal that now holds it up, or null. Of the threads in a cycle, only
  /// the one that closes it is told.
  bool Detect(std::shared_ptr<const Signal> awaited);

  void ThrowIfDetected() const;

 private:
  std::shared_ptr<const Signal> callback_;
  bool detected_ = false;
};

}  // namespace foothill::inline internal
