#include "runtime/stream.h"

#include <algorithm>
#include <unordered_set>

#include "runtime/global_lock.h"
#include "runtime/graph.h"

namespace foothill::inline internal {

struct Stream::Registry {
  std::unordered_set<Stream*> streams;
  GlobalLock lock{[this] {
    for (Stream* stream : std::vector(streams.begin(), streams.end())) stream->ResetAfterFork();
  }};
};

std::shared_ptr<Stream> Stream::Create(int device) {
  std::shared_ptr<Stream> stream(new Stream(device));
  auto& registry = Immortal<Registry>();
  const std::lock_guard lock(registry.lock);
  registry.streams.insert(stream.get());
  return stream;
}

std::vector<std::shared_ptr<Stream>> Stream::All() {
  std::vector<std::shared_ptr<Stream>> all;
  auto& registry = Immortal<Registry>();
  const std::lock_guard lock(registry.lock);
  all.reserve(registry.streams.size());
  for (Stream* stream : registry.streams) {
    if (std::shared_ptr<Stream> alive = stream->weak_from_this().lock()) all.push_back(std::move(alive));
  }
  return all;
}

Stream::~Stream() {
  auto& registry = Immortal<Registry>();
  const std::lock_guard lock(registry.lock);
  registry.streams.erase(this);
}

void Stream::Submit(Task task, std::span<void* const> operands, const void* workspace) {
  WorkerPool& pool = WorkerPool::Instance();
  pool.Start();
  if (const uint64_t ticket = Ticket(); ticket >= kMaxQueued && !HasReached(ticket - kMaxQueued + 1)) {
    pool.HelpUntil([&] { return HasReached(ticket - kMaxQueued / 2); }, kNever);
  }
  std::unique_lock lock(mutex_);
  if (capture_) return capture_->Add(std::move(task), operands, workspace);
  queue_.push_back(std::move(task));
  ++submitted_;
  if (std::exchange(active_, true)) return;
  lock.unlock();
  pool.Schedule(shared_from_this());
}

std::shared_ptr<Signal> Stream::Record() {
  auto signal = std::make_shared<Signal>();
  if (!TryRunNow("", [&] { signal->Set(error_); })) Submit({.reached = signal});
  return signal;
}

bool Stream::WaitFor(uint64_t ticket, Deadline deadline) {
  return HasReached(ticket) || WorkerPool::Instance().HelpUntil([&] { return HasReached(ticket); }, deadline, this);
}

void Stream::Synchronize(Deadline deadline) {
  CheckNotCapturing();
  const uint64_t ticket = Ticket();
  const auto alive = HasReached(ticket) ? nullptr : shared_from_this();  // another thread may destroy the handle
  if (!WaitFor(ticket, deadline)) Fail(ACL_ERROR_RT_STREAM_SYNC_TIMEOUT, "the stream was still busy at the timeout");
  ThrowKeptError();
}

void Stream::ThrowKeptError() {
  const std::lock_guard lock(mutex_);
  if (error_) throw Error(*std::exchange(error_, std::nullopt));
}

bool Stream::IsIdle() {
  const std::lock_guard lock(mutex_);
  return !active_;
}

void Stream::Report(const Error& error) {
  const std::lock_guard lock(mutex_);
  Keep(error);
}

std::shared_ptr<Graph> Stream::Capture() {
  const std::lock_guard lock(mutex_);
  return capture_;
}

void Stream::CheckNotCapturing() {
  if (Capture()) Fail(ACL_ERROR_RT_STREAM_CAPTURED, "stream must not be capturing; call aclmdlRICaptureEnd first");
}

bool Stream::JoinCapture(const std::shared_ptr<Graph>& graph) {
  const std::lock_guard lock(mutex_);
  if (!graph->IsOpen()) return false;
  if (capture_ && capture_ != graph) Fail(ACL_ERROR_STREAM_CAPTURE_CONFLICT, "stream must not be in another capture");
  capture_ = graph;
  return true;
}

void Stream::LeaveCapture(const Graph& graph) {
  const std::lock_guard lock(mutex_);
  if (capture_.get() == &graph) capture_ = nullptr;
}

void Stream::Keep(const Error& error) {
  if (!error_) error_ = error;
}

void Stream::Serve(absl::FunctionRef<bool()> should_stop) {
  while (RunNextTask()) {
    if (should_stop()) return WorkerPool::Instance().Schedule(shared_from_this());
  }
}

/// Whether this thread still holds the stream afterwards, with more to run.
bool Stream::RunNextTask() {
  std::unique_lock lock(mutex_);
  Task& task = queue_.front();  // stays in place while others are pushed
  if (task.run) {
    lock.unlock();
    // The function, and what it holds, is gone before anyone sees the task complete.
    const std::optional<Error> error = Attempt(task.name, std::exchange(task.run, nullptr));
    lock.lock();
    if (error) Keep(*error);
  }
  if (task.until && task.until->Park(shared_from_this())) return false;

  if (task.reached) task.reached->Set(error_);  // first, so that whoever has waited for the stream finds it set
  ++completed_;
  queue_.pop_front();
  const bool more = active_ = !queue_.empty();
  lock.unlock();
  WorkerPool::Instance().WakeWaiters();
  return more;
}

// The thread that was using the stream does not exist in the child, and may have left it in any state.
void Stream::ResetAfterFork() {
  std::construct_at(&mutex_);
  if (!active_ && completed_ == submitted_) return;
  std::construct_at(&queue_);
  std::construct_at(&error_,
                    Error(ACL_ERROR_RT_STREAM_ABORT, "work that was unfinished at fork does not run in the child"));
  active_ = false;
  completed_ = submitted_.load();
}

Fence Fence::Now() {
  Fence fence;
  for (std::shared_ptr<Stream>& stream : Stream::All()) {
    const uint64_t ticket = stream->Ticket();
    if (!stream->HasReached(ticket)) fence.tickets_.emplace_back(std::move(stream), ticket);
  }
  return fence;
}

bool Fence::HasPassed() const {
  return std::ranges::all_of(tickets_, [](const auto& entry) { return entry.first->HasReached(entry.second); });
}

void Fence::Wait() const {
  for (const auto& [stream, ticket] : tickets_) stream->WaitFor(ticket);
}

}  // namespace foothill::inline internal
