#include "runtime/graph.h"

#include <optional>
#include <utility>

#include "runtime/check/checker.h"
#include "runtime/error.h"
#include "runtime/memory_owner.h"
#include "runtime/trace/timed_scope.h"

namespace foothill::inline internal {

void Graph::Add(Task task, std::span<void* const> operands) {
  const std::lock_guard lock(mutex_);
  if (!open_) Fail(ACL_ERROR_RT_STREAM_CAPTURE_INVALIDATED, "another thread ended the capture during this call");
  for (const void* operand : operands) memory_.insert(OwnerOf(operand));
  if (task.until) prerequisites_.push_back(std::move(task.until));
  if (task.run) tasks_.push_back(std::move(task));
}

void Graph::Close() {
  {
    const std::lock_guard lock(mutex_);
    open_ = false;
  }
  for (const std::shared_ptr<Stream>& stream : Stream::All()) stream->LeaveCapture(*this);
}

bool Graph::IsOpen() {
  const std::lock_guard lock(mutex_);
  return open_;
}

void Graph::Replay(Stream& stream) const {
  for (const std::shared_ptr<Signal>& signal : prerequisites_) {
    if (!signal->IsSet()) stream.Submit({.until = signal});
  }
  if (IsChecking()) {
    const check::CallStack replay = check::CallStack::Here();
    for (const Task& task : tasks_) check::OnReplay(stream, task.work, replay);
  }
  stream.Submit({.name = "aclmdlRIExecuteAsync",
                 .run = [self = shared_from_this(), track = stream.track()] { self->Run(track); }});
}

// As on a stream, the first error is kept and later tasks still run.
void Graph::Run(trace::Track track) const {
  std::optional<Error> first;
  for (const Task& task : tasks_) {
    try {
      const trace::TimedScope timed(track, task.work.get());
      task.run();
    } catch (...) {
      if (!first) first = CurrentError(task.name);
    }
  }
  if (first) throw Error(*first);
}

}  // namespace foothill::inline internal
