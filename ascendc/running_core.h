// The state of one core while it runs a user's kernel.
#pragma once

#include <absl/strings/str_cat.h>

#include <cstdint>
#include <string>

#include "ascendc/event_flags.h"
#include "ascendc/global_memory.h"
#include "ascendc/local_memory.h"
#include "ascendc/vector/registers.h"
#include "foothill/ascendc/core.h"
#include "foothill/ascendc/data_copy.h"
#include "runtime/block_launch.h"

namespace foothill::ascendc {

/// Lives on the participant's fiber, and is the current core of its thread whenever that fiber runs.
class RunningCore {
 public:
  RunningCore(const char* kernel, Participant& participant, GlobalMemory& memory);
  ~RunningCore();
  RunningCore(const RunningCore&) = delete;
  RunningCore& operator=(const RunningCore&) = delete;

  /// Throws outside a kernel.
  static RunningCore& Current() {
    if (current_ == nullptr) FailOutsideKernel();
    return *current_;
  }

  /// Calls `wait(participant)`, during which other cores may run on this thread.
  template <class Wait>
  void Pause(const Wait& wait) {
    const Resumption resumption{this};
    wait(participant_);
  }

  /// "block 3, file.cpp:12".
  std::string Where(CallSite site) const;

  const char* kernel() const { return kernel_; }
  const Participant& participant() const { return participant_; }
  const Identity& identity() const { return identity_; }

  LocalMemory local;
  GlobalView global;
  EventFlags flags;
  VectorRegisters vector;
  Atomic atomic = Atomic::kNone;
  aclDataType atomic_dtype = ACL_FLOAT;

 private:
  struct Resumption {
    RunningCore* core;
    ~Resumption() { current_ = core; }
  };

  [[noreturn]] static void FailOutsideKernel();

  static constinit thread_local RunningCore* current_;

  const char* kernel_;
  Participant& participant_;
  Identity identity_;
};

/// Fault, with the text in parts.
template <class... Parts>
[[noreturn, gnu::cold, gnu::noinline]] void Reject(const Call& call, const Parts&... parts) {
  Fault(call, absl::StrCat(parts...));
}

inline void CheckRange(const Call& call, const char* argument, int64_t value, int64_t least, int64_t most) {
  if (value < least || value > most) Reject(call, argument, " must be from ", least, " to ", most, ", got ", value);
}

/// Prints a warning about `kernel`, unless this line has had one about this rule.
void WarnOnce(const char* kernel, const std::string& where, const Call& call, const char* rule,
              const std::string& detail);

}  // namespace foothill::ascendc
