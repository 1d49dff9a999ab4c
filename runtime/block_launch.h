// Runs a kernel once for every participant of a grid, with barriers among them.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <optional>

#include "foothill/call_site.h"
#include "runtime/grid.h"

namespace foothill::inline internal {

/// The soft barrier gives each participant a counter at the start of a slot of this many int32.
inline constexpr int kBarrierSlotWords = 8;

/// Where a participant waits, for the message about a deadlock: "<kind> <number> (<site>)".
struct WaitPoint {
  const char* kind;
  int64_t number;
  std::optional<CallSite> site;
};

/// One core's view of a launch.
class Participant {
 public:
  virtual const Grid& grid() const = 0;

  /// From 0 to grid().Participants().
  virtual int index() const = 0;

  /// Waits until every participant in `scope` has called it as often. Their earlier writes are then visible.
  virtual void HardBarrier(Scope scope = Scope::kAll, std::optional<CallSite> site = std::nullopt) = 0;

  /// The same on counters in global memory: one slot for each member of `team`, zero before first use.
  virtual void SoftBarrier(int32_t* slots, Team team, std::optional<CallSite> site = std::nullopt) = 0;

  /// Waits for something that only another participant of this launch can bring about.
  virtual void WaitUntil(const WaitPoint& point, absl::FunctionRef<bool()> condition) = 0;

  /// Lets other participants run, among them those not yet started, as far as the chip has cores.
  virtual void Yield() = 0;

 protected:
  ~Participant() = default;
};

/// Returns when all participants have. If one throws, or none can go on because they disagree on barriers, the others
/// are unwound and this throws.
void RunGrid(Grid grid, absl::FunctionRef<void(Participant&)> kernel);

}  // namespace foothill::inline internal
