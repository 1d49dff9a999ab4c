#include "runtime/host_callback.h"

#include <pthread.h>

#include <algorithm>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>

#include "runtime/check/checker.h"
#include "runtime/doorbell.h"
#include "runtime/global_lock.h"

namespace foothill::inline internal {
namespace {

struct Report {
  uint64_t thread;
  std::function<void()> run;
};

struct Subscriptions {
  std::map<std::weak_ptr<const Stream>, uint64_t, std::owner_less<>> thread_of;
  std::deque<Report> reports;
  Doorbell posted;
  GlobalLock lock{[this] { posted.ForgetSleepers(); }};
};

/// Queues `deliver`, which must see to it that another thread calls its argument.
void LaunchDelivery(Stream& stream, const char* name, std::function<void()> function, bool blocks_stream,
                    std::function<void(std::function<void()>)> deliver) {
  stream.CheckNotCapturing();
  auto returned = std::make_shared<Signal>();
  auto call = [function = std::move(function), returned, name, owner = stream.shared_from_this(),
               before = check::OnCallbackLaunch(stream)] {
    check::OnHostWait(before);
    try {
      function();
    } catch (...) {  // it would end the process, or leave the stream waiting for ever
      owner->Report(CurrentError(name));
    }
    check::OnCallbackReturn();
    returned->Set();
  };
  auto start = [deliver = std::move(deliver), call = std::move(call), returned] {
    try {
      deliver(call);
    } catch (...) {
      returned->Set();
      throw;
    }
  };
  // The client may wait for the callback by means of its own, so nothing before it can be held back.
  stream.Release(stream.Submit({.name = name, .run = std::move(start), .until = blocks_stream ? returned : nullptr}));
}

}  // namespace

// Starting a thread costs some 30 us. In return no callback can hold up another stream's, and none is left idle.
void LaunchHostFunction(Stream& stream, std::function<void()> function) {
  LaunchDelivery(stream, "aclrtLaunchHostFunc", std::move(function), true,
                 [](std::function<void()> call) { std::thread(std::move(call)).detach(); });
}

void Subscribe(uint64_t thread, Stream& stream) {
  auto& all = Immortal<Subscriptions>();
  const std::lock_guard lock(all.lock);
  std::erase_if(all.thread_of, [](const auto& entry) { return entry.first.expired(); });
  const auto [entry, added] = all.thread_of.emplace(stream.weak_from_this(), thread);
  if (!added) Fail(ACL_ERROR_RT_STREAM_SUBSCRIBE, "stream must have no subscriber yet, but has thread ", entry->second);
}

void Unsubscribe(uint64_t thread, const Stream& stream) {
  auto& all = Immortal<Subscriptions>();
  const std::lock_guard lock(all.lock);
  const auto entry = all.thread_of.find(stream.weak_from_this());
  if (entry == all.thread_of.end() || entry->second != thread) {
    Fail(ACL_ERROR_RT_STREAM_SUBSCRIBE, "threadId must be subscribed to the stream, got ", thread);
  }
  all.thread_of.erase(entry);
}

void LaunchOnSubscriber(Stream& stream, std::function<void()> function, bool blocks_stream) {
  auto& all = Immortal<Subscriptions>();
  const uint64_t thread = [&] {
    const std::lock_guard lock(all.lock);
    const auto entry = all.thread_of.find(stream.weak_from_this());
    if (entry == all.thread_of.end())
      Fail(ACL_ERROR_RT_STREAM_NO_CB_REG, "stream must have a subscriber; call aclrtSubscribeReport first");
    return entry->second;
  }();
  LaunchDelivery(stream, "aclrtLaunchCallback", std::move(function), blocks_stream,
                 [&all, thread](std::function<void()> call) {
                   {
                     const std::lock_guard lock(all.lock);
                     all.reports.push_back({thread, std::move(call)});
                   }
                   all.posted.Ring();
                 });
}

// Clients start the thread before they subscribe it, so an unsubscribed one waits like any other.
void ProcessReport(Deadline deadline) {
  auto& all = Immortal<Subscriptions>();
  while (true) {
    const uint32_t rings = all.posted.Rings();
    std::unique_lock lock(all.lock);
    const auto report = std::ranges::find(all.reports, uint64_t{pthread_self()}, &Report::thread);
    if (report != all.reports.end()) {
      const std::function<void()> run = std::move(report->run);
      all.reports.erase(report);
      lock.unlock();
      return run();
    }
    lock.unlock();
    if (Clock::now() >= deadline)
      Fail(ACL_ERROR_RT_REPORT_TIMEOUT, "no callback reached this thread before the timeout");
    all.posted.Wait(rings, deadline);
  }
}

}  // namespace foothill::inline internal
