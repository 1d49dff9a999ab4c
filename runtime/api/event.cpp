// Events.
#include <chrono>
#include <memory>
#include <mutex>
#include <utility>

#include "acl/acl.h"
#include "runtime/api/timeout.h"
#include "runtime/context.h"
#include "runtime/error.h"
#include "runtime/graph.h"
#include "runtime/handle_table.h"
#include "runtime/signal.h"

using namespace foothill;

namespace {

[[noreturn]] void FailAsCaptured() {
  Fail(ACL_ERROR_RT_EVENT_CAPTURED, "an event that was recorded in a capture can only be waited for in that capture");
}

/// Every record is a signal of its own, so recording again leaves earlier waits alone.
class Event {
 public:
  /// A captured record has no signal, and may outlive its graph.
  struct Record {
    std::shared_ptr<Signal> signal = nullptr;
    bool captured = false;
    std::weak_ptr<Graph> capture = {};
  };

  Record Latest() const {
    const std::lock_guard lock(Immortal<GlobalLock>());
    return latest_;
  }

  /// Null if the event was never recorded.
  std::shared_ptr<Signal> LatestSignal() const {
    Record record = Latest();
    if (record.captured) FailAsCaptured();
    return std::move(record.signal);
  }

  void Replace(Record record) {
    const std::lock_guard lock(Immortal<GlobalLock>());
    std::swap(latest_, record);
  }

  bool IsComplete() const {
    const std::shared_ptr<Signal> record = LatestSignal();
    return !record || record->IsSet();
  }

 private:
  Record latest_;
};

HandleTable<Event>& Events() { return Immortal<HandleTable<Event>>(); }

Event& EventOf(aclrtEvent handle, const char* argument = "event") {
  return Events().Get(handle, argument, ACL_ERROR_INVALID_PARAM, ACL_ERROR_RT_INVALID_HANDLE);
}

void CreateEvent(aclrtEvent* event) {
  aclrtEvent& result = Required(event, "event");
  result = Events().Create();
}

void Synchronize(aclrtEvent event, Deadline deadline) {
  const std::shared_ptr<Signal> record = EventOf(event).LatestSignal();
  if (!record) return;
  if (!record->Wait(deadline)) Fail(ACL_ERROR_RT_EVENT_SYNC_TIMEOUT, "the event was not complete at the timeout");
  if (const auto& error = record->error()) throw Error(*error);
}

Clock::time_point TimeOf(aclrtEvent event, const char* argument) {
  const std::shared_ptr<Signal> record = EventOf(event, argument).LatestSignal();
  if (!record) Fail(ACL_ERROR_RT_EVENT_TIMESTAMP_INVALID, argument, " must have been recorded");
  if (!record->IsSet()) Fail(ACL_ERROR_RT_EVENT_NOT_COMPLETE, argument, " must be complete; synchronise first");
  return record->time();
}

}  // namespace

aclError aclrtCreateEvent(aclrtEvent* event) {
  return Guard(__func__, [&] { CreateEvent(event); });
}

aclError aclrtCreateEventWithFlag(aclrtEvent* event, uint32_t /*flag*/) {
  return Guard(__func__, [&] { CreateEvent(event); });
}

aclError aclrtCreateEventExWithFlag(aclrtEvent* event, uint32_t /*flag*/) {
  return Guard(__func__, [&] { CreateEvent(event); });
}

aclError aclrtDestroyEvent(aclrtEvent event) {
  return Guard(__func__, [&] { Events().Destroy(&EventOf(event)); });
}

aclError aclrtRecordEvent(aclrtEvent event, aclrtStream stream) {
  return Guard(__func__, [&] {
    Event& recorded = EventOf(event);
    Stream& queue = StreamOf(stream);
    const std::shared_ptr<Graph> graph = queue.Capture();
    recorded.Replace(graph ? Event::Record{.captured = true, .capture = graph}
                           : Event::Record{.signal = queue.Record()});
  });
}

aclError aclrtResetEvent(aclrtEvent event, aclrtStream stream) {
  return Guard(__func__, [&] {
    StreamOf(stream);  // only checked: queued waits hold their own record, so the reset need not queue behind them
    EventOf(event).Replace({});
  });
}

aclError aclrtStreamWaitEvent(aclrtStream stream, aclrtEvent event) {
  return Guard(__func__, [&] {
    Stream& waiter = StreamOf(stream);
    const auto [signal, captured, capture] = EventOf(event).Latest();
    if (signal && !signal->IsSet()) waiter.Submit({.until = signal});
    if (captured) {
      const std::shared_ptr<Graph> graph = capture.lock();
      if (!graph || !waiter.JoinCapture(graph)) FailAsCaptured();
    }
  });
}

aclError aclrtSynchronizeEvent(aclrtEvent event) {
  return Guard(__func__, [&] { Synchronize(event, kNever); });
}

aclError aclrtSynchronizeEventWithTimeout(aclrtEvent event, int32_t timeout) {
  return Guard(__func__, [&] { Synchronize(event, DeadlineAfter(timeout)); });
}

aclError aclrtQueryEvent(aclrtEvent event, aclrtEventStatus* status) {
  return Guard(__func__, [&] {
    Required(status, "status") = EventOf(event).IsComplete() ? ACL_EVENT_STATUS_COMPLETE : ACL_EVENT_STATUS_NOT_READY;
  });
}

aclError aclrtQueryEventStatus(aclrtEvent event, aclrtEventRecordedStatus* status) {
  return Guard(__func__, [&] {
    Required(status, "status") =
        EventOf(event).IsComplete() ? ACL_EVENT_RECORDED_STATUS_COMPLETE : ACL_EVENT_RECORDED_STATUS_NOT_READY;
  });
}

aclError aclrtQueryEventWaitStatus(aclrtEvent event, aclrtEventWaitStatus* status) {
  return Guard(__func__, [&] {
    Required(status, "status") =
        EventOf(event).IsComplete() ? ACL_EVENT_WAIT_STATUS_COMPLETE : ACL_EVENT_WAIT_STATUS_NOT_READY;
  });
}

aclError aclrtEventElapsedTime(float* ms, aclrtEvent startEvent, aclrtEvent endEvent) {
  return Guard(__func__, [&] {
    const Clock::time_point start = TimeOf(startEvent, "startEvent");
    Required(ms, "ms") = std::chrono::duration<float, std::milli>(TimeOf(endEvent, "endEvent") - start).count();
  });
}
