// Streams and host callbacks.
#include "acl/acl.h"
#include "runtime/api/timeout.h"
#include "runtime/context.h"
#include "runtime/error.h"
#include "runtime/host_callback.h"

using namespace foothill;

namespace {

void CreateStream(aclrtStream* stream) {
  aclrtStream& result = Required(stream, "stream");
  result = CreateStreamHandle(CurrentContext().device);
}

}  // namespace

aclError aclrtCreateStream(aclrtStream* stream) {
  return Guard(__func__, [&] { CreateStream(stream); });
}

aclError aclrtCreateStreamWithConfig(aclrtStream* stream, uint32_t /*priority*/, uint32_t /*flag*/) {
  return Guard(__func__, [&] { CreateStream(stream); });
}

aclError aclrtDestroyStream(aclrtStream stream) {
  return Guard(__func__, [&] {
    const std::shared_ptr<Stream> destroyed = DestroyStreamHandle(stream);
    destroyed->WaitFor(destroyed->Ticket());
  });
}

aclError aclrtDestroyStreamForce(aclrtStream stream) {
  return Guard(__func__, [&] { DestroyStreamHandle(stream); });
}

aclError aclrtCtxGetCurrentDefaultStream(aclrtStream* stream) {
  return Guard(__func__, [&] { Required(stream, "stream") = CurrentContext().default_stream; });
}

aclError aclrtSynchronizeStream(aclrtStream stream) {
  return Guard(__func__, [&] { StreamOf(stream).Synchronize(); });
}

aclError aclrtSynchronizeStreamWithTimeout(aclrtStream stream, int32_t timeout) {
  return Guard(__func__, [&] { StreamOf(stream).Synchronize(DeadlineAfter(timeout)); });
}

aclError aclrtStreamQuery(aclrtStream stream, aclrtStreamStatus* status) {
  return Guard(__func__, [&] {
    Stream& queue = StreamOf(stream);
    queue.CheckNotCapturing();
    Required(status, "status") = queue.IsIdle() ? ACL_STREAM_STATUS_COMPLETE : ACL_STREAM_STATUS_NOT_READY;
  });
}

aclError aclrtLaunchHostFunc(aclrtStream stream, aclrtHostFunc fn, void* args) {
  return Guard(__func__, [&] {
    Required(fn, "fn");
    LaunchHostFunction(StreamOf(stream), [fn, args] { fn(args); });
  });
}

aclError aclrtSubscribeReport(uint64_t threadId, aclrtStream stream) {
  return Guard(__func__, [&] { Subscribe(threadId, StreamOf(stream)); });
}

aclError aclrtUnSubscribeReport(uint64_t threadId, aclrtStream stream) {
  return Guard(__func__, [&] { Unsubscribe(threadId, StreamOf(stream)); });
}

aclError aclrtLaunchCallback(aclrtCallback fn, void* userData, aclrtCallbackBlockType blockType, aclrtStream stream) {
  return Guard(__func__, [&] {
    Required(fn, "fn");
    if (blockType != ACL_CALLBACK_BLOCK && blockType != ACL_CALLBACK_NO_BLOCK) {
      Fail(ACL_ERROR_INVALID_PARAM, "blockType must be an aclrtCallbackBlockType, got ", blockType);
    }
    LaunchOnSubscriber(StreamOf(stream), [fn, userData] { fn(userData); }, blockType == ACL_CALLBACK_BLOCK);
  });
}

aclError aclrtProcessReport(int32_t timeout) {
  return Guard(__func__, [&] { ProcessReport(DeadlineAfter(timeout)); });
}
