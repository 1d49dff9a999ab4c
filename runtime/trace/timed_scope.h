// Puts a piece of work on the timeline and in the summary.
#pragma once

#include "runtime/diagnostics.h"
#include "runtime/trace/summary.h"
#include "runtime/trace/timeline.h"

namespace foothill::inline internal::trace {

/// `work` may be null, and then nothing is recorded.
class TimedScope {
 public:
  TimedScope(Track track, const Work* work)
      : track_(track), work_(work), start_(work != nullptr ? Clock::now() : Clock::time_point()) {}
  TimedScope(const TimedScope&) = delete;
  TimedScope& operator=(const TimedScope&) = delete;

  ~TimedScope() {
    if (work_ == nullptr) return;
    const Clock::time_point end = Clock::now();
    if (diagnostics.trace) AddSlice(track_, *work_, start_, end);
    if (diagnostics.summary) AddToSummary(*work_, end - start_);
  }

 private:
  Track track_;
  const Work* work_;
  Clock::time_point start_;
};

}  // namespace foothill::inline internal::trace
