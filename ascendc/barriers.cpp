// Waiting for other cores.
#include <atomic>
#include <optional>
#include <utility>

#include "ascendc/running_core.h"
#include "foothill/ascendc/sync.h"

namespace foothill::ascendc {
namespace {

Scope ScopeOf(Cores cores) {
  return cores == Cores::kAll ? Scope::kAll : cores == Cores::kCube ? Scope::kCube : Scope::kVector;
}

/// The first `used` of `cores`, or nothing on a core of the other kind.
std::optional<Team> TeamOf(const Call& call, Cores cores, int64_t used) {
  const Participant& self = RunningCore::Current().participant();
  Team team = self.grid().TeamOf(ScopeOf(cores));
  if (!team.Contains(self.index())) return std::nullopt;
  CheckRange(call, "usedCores", used, 0, team.count);
  if (used > 0) team.count = static_cast<int>(used);
  if (!team.Contains(self.index())) Reject(call, "the core must be among the ", used, " of usedCores");
  return team;
}

int32_t* Words(const Call& call, const GlobalPointer& pointer, int64_t bytes) {
  return reinterpret_cast<int32_t*>(AccessGlobalToWrite(call, "the workspace", pointer, bytes, alignof(int32_t)));
}

template <class Wait>
void Synchronise(const Call& call, const Wait& wait) {
  RunningCore& core = RunningCore::Current();
  if (auto obstacle = ObstacleToWaiting(core.participant().grid())) Fault(call, *std::move(obstacle));
  core.Pause(wait);
  core.global.NoteSynchronisation();
}

}  // namespace

void HardBarrier(const Call& call, Cores cores) {
  if (!TeamOf(call, cores, 0)) return;
  Synchronise(call, [&](Participant& self) { self.HardBarrier(ScopeOf(cores), call.site); });
}

void SoftBarrier(const Call& call, Cores cores, const GlobalPointer& slots, int64_t used) {
  const std::optional<Team> team = TeamOf(call, cores, used);
  if (!team) return;
  int32_t* counters = Words(call, slots, int64_t{team->count} * kBlockBytes);
  Synchronise(call, [&](Participant& self) { self.SoftBarrier(counters, *team, call.site); });
}

void CountingBarrier(const Call& call, Cores cores, const GlobalPointer& counter, int64_t used) {
  const std::optional<Team> team = TeamOf(call, cores, used);
  if (!team) return;
  const std::atomic_ref arrivals(*Words(call, counter, sizeof(int32_t)));
  const int64_t round = arrivals++ / team->count + 1;
  Synchronise(call, [&](Participant& self) {
    self.WaitUntil({"soft barrier", round, call.site}, [&] { return arrivals >= round * team->count; });
  });
}

void FlipBlockFlag(const Call& call, const GlobalPointer& flags, int64_t block, int64_t event, int32_t value) {
  const int cores = RunningCore::Current().participant().grid().Participants();
  CheckRange(call, "blockIdx", block, 0, cores - 1);
  CheckRange(call, "eventID", event, 0, INT32_MAX);
  const std::atomic_ref flag(*Words(call, flags + (event * cores + block) * kBlockBytes, kBlockBytes));
  Synchronise(call, [&](Participant& self) {
    self.WaitUntil({value == 0 ? "IBWait for block" : "IBSet for block", block, call.site},
                   [&] { return flag != value; });
  });
  flag = value;
}

}  // namespace foothill::ascendc
