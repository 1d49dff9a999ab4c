// Streams for tests, and a way to hold one still.
#pragma once

#include <atomic>
#include <functional>
#include <memory>

#include "acl/acl.h"

namespace foothill::testing {

class OwnedStream {
 public:
  OwnedStream();
  ~OwnedStream();
  OwnedStream(const OwnedStream&) = delete;
  OwnedStream& operator=(const OwnedStream&) = delete;

  operator aclrtStream() const { return stream_; }  // NOLINT(google-explicit-constructor)

 private:
  aclrtStream stream_ = nullptr;
};

/// Queues `function` through aclrtLaunchHostFunc.
void LaunchOnHost(aclrtStream stream, std::function<void()> function);

/// Holds back whatever is queued on the stream after it, until it is opened or destroyed.
class Gate {
 public:
  explicit Gate(aclrtStream stream);
  ~Gate() { Open(); }
  Gate(const Gate&) = delete;
  Gate& operator=(const Gate&) = delete;

  void Open();

 private:
  std::shared_ptr<std::atomic<bool>> open_ = std::make_shared<std::atomic<bool>>(false);
};

}  // namespace foothill::testing
