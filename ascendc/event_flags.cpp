#include "ascendc/event_flags.h"

#include <algorithm>
#include <bit>

#include "ascendc/running_core.h"

namespace foothill::ascendc {

using AscendC::HardEvent;

std::vector<EventFlags::Raised>::iterator EventFlags::Find(const Call& call, HardEvent event, int64_t id) {
  CheckRange(call, "the event id", id, EVENT_ID0, EVENT_ID7);
  return std::ranges::find_if(raised_, [&](const Raised& flag) { return flag.event == event && flag.id == id; });
}

void EventFlags::Raise(const Call& call, HardEvent event, int64_t id) {
  if (Find(call, event, id) != raised_.end()) Warn(call, "the flag is set again before it was waited for");
  raised_.push_back({event, id, call});
}

void EventFlags::Consume(const Call& call, HardEvent event, int64_t id) {
  const auto flag = Find(call, event, id);
  if (flag == raised_.end()) Reject(call, "flag ", id, " of this event must be set first; a device would wait forever");
  raised_.erase(flag);
}

AscendC::TEventID EventFlags::FindId(const Call& call, HardEvent event, bool allocate) {
  uint8_t& allocated = allocated_[static_cast<size_t>(event)];
  const int id = std::countr_one(allocated);
  if (id > EVENT_ID7) Reject(call, "the event must have a free id, but all ", id, " are allocated");
  if (allocate) allocated |= 1U << id;
  return static_cast<AscendC::TEventID>(id);
}

void EventFlags::ReleaseId(const Call& call, HardEvent event, int64_t id) {
  CheckRange(call, "the event id", id, EVENT_ID0, EVENT_ID7);
  allocated_[static_cast<size_t>(event)] &= ~(1U << id);
}

void EventFlags::WarnOfRaised() const {
  for (const Raised& flag : raised_) Warn(flag.call, "the flag is never waited for");
}

void RaiseFlag(const Call& call, HardEvent event, int64_t id) { RunningCore::Current().flags.Raise(call, event, id); }

void ConsumeFlag(const Call& call, HardEvent event, int64_t id) {
  RunningCore::Current().flags.Consume(call, event, id);
}

AscendC::TEventID FindEventId(const Call& call, HardEvent event, bool allocate) {
  return RunningCore::Current().flags.FindId(call, event, allocate);
}

void ReleaseEventId(const Call& call, HardEvent event, int64_t id) {
  RunningCore::Current().flags.ReleaseId(call, event, id);
}

}  // namespace foothill::ascendc
