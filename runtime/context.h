// Contexts, and the streams behind aclrtStream handles.
#pragma once

#include <memory>

#include "acl/acl_base.h"
#include "runtime/stream.h"

namespace foothill::inline internal {

/// A device and the stream that null stands for. Its address is the aclrtContext.
struct Context {
  int device;
  aclrtStream default_stream;
};

/// Throws unless `device` exists.
void CheckDevice(int64_t device, const char* argument);

Context& DefaultContext(int device);
Context& CreateContext(int device);
Context& ContextOf(aclrtContext handle);
void DestroyContext(Context& context);

/// The calling thread's context. Without one, or once it is destroyed, the default context of its device.
Context& CurrentContext();
void SetCurrentContext(Context& context);

/// Whether this thread has ever set a device or a context.
bool HasChosenDevice();

aclrtStream CreateStreamHandle(int device);

/// The stream behind `handle`, which may be null. A stale handle throws `status`.
Stream& StreamOf(aclrtStream handle, int status = ACL_ERROR_RT_STREAM_CONTEXT);

/// Ends the handle after `prepare`, unless that throws. The stream lives on while it has work. Default streams are
/// refused.
void DestroyStreamHandle(aclrtStream handle, void (*prepare)(Stream&));

}  // namespace foothill::inline internal
