// The state of one core while it runs a user's kernel.
#pragma once

#include <absl/strings/str_cat.h>

#include <csetjmp>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "ascendc/event_flags.h"
#include "ascendc/global_memory.h"
#include "ascendc/local_memory.h"
#include "ascendc/vector/registers.h"
#include "foothill/ascendc/core.h"
#include "foothill/ascendc/data_copy.h"
#include "runtime/block_launch.h"

namespace foothill::ascendc {

/// Lives on the participant's fiber, and is the current core of its thread whenever that fiber runs.
///
/// A core is stopped where it stands, as on a device. An exception would end the process in a destructor or a noexcept
/// function, and the kernel could catch it. So no function may own heap memory across a call that can stop the core.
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

  /// Null outside a kernel.
  static RunningCore* Find() { return current_; }

  /// Returns when `kernel` does, or throws the reason why the core was stopped.
  void Run(const std::function<void()>& kernel);

  /// From inside Run: calls `action`, and stops the core if that throws.
  template <class Action>
  void StopIfThrows(const Action& action) {
    try {
      return action();
    } catch (...) {
      stop_reason_ = std::current_exception();
    }
    std::longjmp(stop_, 1);
  }

  /// Calls `wait(participant)`, during which other cores may run on this thread.
  template <class Wait>
  void Pause(const Wait& wait) {
    CheckNoCubeCodeIsLost();  // the wait may be for that code
    StopIfThrows([&] {
      const Resumption resumption{this};
      wait(participant_);
    });
  }

  /// What the stream reports when this core fails.
  int FailureStatus() const;

  /// "block 3, file.cpp:12".
  std::string Where(CallSite site) const;

  const char* kernel() const { return kernel_; }
  const Participant& participant() const { return participant_; }
  const Identity& identity() const { return identity_; }

  LocalMemory local;
  GlobalView global;
  EventFlags flags;
  VectorRegisters vector;
  std::vector<std::byte> scratch;  // for one instruction at a time
  Atomic atomic = Atomic::kNone;
  aclDataType atomic_dtype = ACL_FLOAT;
  bool type_is_chosen = false;        // by the kernel or its launch; by default there are only vector cores
  std::optional<CallSite> cube_code;  // the first that this core has come across

 private:
  struct Resumption {
    RunningCore* core;
    ~Resumption() { current_ = core; }
  };

  [[noreturn]] static void FailOutsideKernel();
  void CheckNoCubeCodeIsLost() const;

  static constinit thread_local RunningCore* current_;

  const char* kernel_;
  Participant& participant_;
  Identity identity_;
  std::jmp_buf stop_;
  std::exception_ptr stop_reason_;
};

/// Fault, with the text in parts. Strings among them are consumed, since the caller will never free them.
template <class... Parts>
[[noreturn, gnu::cold, gnu::noinline]] void Reject(const Call& call, Parts... parts) {
  std::string text = absl::StrCat(Parts(std::move(parts))...);
  Fault(call, std::move(text));
}

inline void CheckRange(const Call& call, const char* argument, int64_t value, int64_t least, int64_t most) {
  if (value < least || value > most) Reject(call, argument, " must be from ", least, " to ", most, ", got ", value);
}

/// Prints a warning about `kernel`, unless this line has had one about this rule.
void WarnOnce(const char* kernel, const std::string& where, const Call& call, const char* rule,
              const std::string& detail);

}  // namespace foothill::ascendc
