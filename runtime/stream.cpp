#include "runtime/stream.h"

#include <algorithm>
#include <unordered_set>

#include "runtime/check/checker.h"
#include "runtime/global_lock.h"
#include "runtime/graph.h"
#include "runtime/trace/timed_scope.h"

namespace foothill::inline internal {

namespace {

std::optional<Error> Attempt(const char* name, const std::function<void()>& work) {
  try {
    const DefaultFloatEnvironment environment;
    work();
    return std::nullopt;
  } catch (...) {
    return CurrentError(name);
  }
}

void TraceEvents(const Task& task, trace::Track track) {
  if (task.reached) trace::AddEventRecord(track, task.reached->time());
  if (task.until && task.until->source()) trace::AddEventWait(track, task.until->source()->track, task.until->time());
}

}  // namespace

struct Stream::Registry {
  std::unordered_set<Stream*> streams;
  GlobalLock lock{[this] {
    for (Stream* stream : std::vector(streams.begin(), streams.end())) stream->ResetAfterFork();
  }};
};

std::shared_ptr<Stream> Stream::Create(int device) {
  static constinit std::atomic<int> created = 0;
  std::shared_ptr<Stream> stream(new Stream(device, created++));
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

uint64_t Stream::Submit(Task task, std::span<void* const> operands) {
  WorkerPool& pool = WorkerPool::Instance();
  pool.Start();
  if (const uint64_t ticket = Ticket(); ticket >= kMaxQueued && !HasReached(ticket - kMaxQueued + 1)) {
    Release(ticket - kMaxQueued / 2);
    pool.HelpUntil([&] { return HasReached(ticket - kMaxQueued / 2); }, kNever);
  }
  const bool urgent = check::OnSubmit(*this, task);
  std::unique_lock lock(mutex_);
  if (capture_) {
    capture_->Add(std::move(task), operands);
    return submitted_;
  }
  queue_.push_back(std::move(task));
  const uint64_t ticket = ++submitted_;
  const bool start = HasReleasedWork() && !std::exchange(active_, true);
  lock.unlock();
  if (start) pool.Schedule(shared_from_this());
  if (urgent) RunIfHeldBack(ticket);
  return ticket;
}

std::shared_ptr<Signal> Stream::Record() {
  auto signal = std::make_shared<Signal>();
  if (TryRunNow("", [&] { signal->Set(error_); })) return signal;
  const uint64_t ticket = Submit({.reached = signal});
  if (observed_) signal->set_source({weak_from_this(), ticket, track()});
  return signal;
}

bool Stream::Release(uint64_t ticket) {
  if (ticket <= released_) return false;
  std::unique_lock lock(mutex_);
  released_ = std::max(released_.load(), ticket);
  if (HasReleasedWork() && !std::exchange(active_, true)) {
    lock.unlock();
    WorkerPool::Instance().Schedule(shared_from_this());
  }
  return true;
}

void Stream::RunIfHeldBack(uint64_t ticket) {
  constexpr std::chrono::seconds kPatience(2);  // a host callback may be waiting for this very thread
  if (Release(ticket)) WaitFor(ticket, Clock::now() + kPatience);
}

bool Stream::WaitFor(uint64_t ticket, Deadline deadline) {
  if (HasReached(ticket)) return true;
  Release(ticket);
  return WorkerPool::Instance().HelpUntil([&] { return HasReached(ticket); }, deadline, this);
}

bool Stream::Drain(Deadline deadline) {
  if (!IsChecking()) return WaitFor(Ticket(), deadline);
  const check::VectorClock clock = check::Now(*this);
  const bool reached = WaitFor(Ticket(), deadline);
  if (reached) check::OnHostWait(clock);
  return reached;
}

void Stream::Synchronize(Deadline deadline) {
  if (const std::lock_guard lock(mutex_); queue_.empty() && !capture_ && !observed_ && !error_) return;
  WaitAndThrowKeptError(deadline);
}

[[gnu::noinline]] void Stream::WaitAndThrowKeptError(Deadline deadline) {
  CheckNotCapturing();
  const auto alive = shared_from_this();  // another thread may destroy the handle during the wait
  if (!Drain(deadline)) Fail(ACL_ERROR_RT_STREAM_SYNC_TIMEOUT, "the stream was still busy at the timeout");
  ThrowKeptError();
}

void Stream::ThrowKeptError() {
  const std::lock_guard lock(mutex_);
  if (error_) throw Error(*std::exchange(error_, std::nullopt));
}

bool Stream::IsIdle() {
  const std::lock_guard lock(mutex_);
  return queue_.empty();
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
  if (task.run || (task.until && observed_)) {
    lock.unlock();
    std::optional<Error> error;
    if (task.run) {
      const trace::TimedScope timed(track(), task.work.get());
      // The function, and what it holds, is gone before anyone sees the task complete.
      error = Attempt(task.name, std::exchange(task.run, nullptr));
    }
    if (task.until) task.until->Demand();
    lock.lock();
    if (error) Keep(*error);
  }
  if (task.until && task.until->Park(shared_from_this())) return false;

  if (task.reached) task.reached->Set(error_);  // first, so that whoever has waited for the stream finds it set
  if (diagnostics.trace) TraceEvents(task, track());
  ++completed_;
  queue_.pop_front();
  const bool more = active_ = HasReleasedWork();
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
