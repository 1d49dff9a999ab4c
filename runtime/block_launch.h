// Runs a kernel once for every participant of a grid, with barriers among them.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>

#include "runtime/grid.h"

namespace foothill::inline internal {

/// The soft barrier gives each participant a counter at the start of a slot of this many int32.
inline constexpr int kBarrierSlotWords = 8;

/// One core's view of a launch.
class Participant {
 public:
  virtual const Grid& grid() const = 0;

  /// From 0 to grid().Participants().
  virtual int index() const = 0;

  /// Waits until every participant has called it as often. Their earlier writes are then visible.
  virtual void HardBarrier() = 0;

  /// The same on counters in global memory: one slot for each participant, zero before first use.
  virtual void SoftBarrier(int32_t* slots) = 0;

 protected:
  ~Participant() = default;
};

/// Returns when all participants have. If one throws, or none can go on because they disagree on barriers, the others
/// are unwound and this throws.
void RunGrid(Grid grid, absl::FunctionRef<void(Participant&)> kernel);

}  // namespace foothill::inline internal
