#include "tests/support/streams.h"

#include <utility>

#include "tests/support/status.h"

namespace foothill::testing {

OwnedStream::OwnedStream() { Ok(aclrtCreateStream(&stream_)); }

OwnedStream::~OwnedStream() { Ok(aclrtDestroyStream(stream_)); }

void LaunchOnHost(aclrtStream stream, std::function<void()> function) {
  using Function = std::function<void()>;
  const auto call = [](void* erased) { (*std::unique_ptr<Function>(static_cast<Function*>(erased)))(); };
  Ok(aclrtLaunchHostFunc(stream, call, new Function(std::move(function))));
}

Gate::Gate(aclrtStream stream) {
  LaunchOnHost(stream, [open = open_] { open->wait(false); });
}

void Gate::Open() {
  *open_ = true;
  open_->notify_all();
}

}  // namespace foothill::testing
