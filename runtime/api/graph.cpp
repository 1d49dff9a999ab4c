// Capturing and replaying graphs.
#include "runtime/graph.h"

#include <memory>
#include <thread>

#include "acl/acl.h"
#include "runtime/check/checker.h"
#include "runtime/context.h"
#include "runtime/error.h"
#include "runtime/handle_table.h"

using namespace foothill;

namespace {

/// A graph with its handle. Every graph is one.
struct Model final : Graph {
  using Graph::Graph;

  aclmdlRI handle = nullptr;
};

using Models = Handles<std::shared_ptr<Model>>;

Model& FinishedModel(aclmdlRI handle) {
  Model& model = *Models::Get(handle, "modelRI", ACL_ERROR_INVALID_PARAM, ACL_ERROR_RT_INVALID_HANDLE);
  if (model.IsOpen()) Fail(ACL_ERROR_RT_MODEL_CAPTURED, "modelRI must be complete; call aclmdlRICaptureEnd first");
  return model;
}

std::shared_ptr<Model> CaptureOf(Stream& stream) { return std::static_pointer_cast<Model>(stream.Capture()); }

}  // namespace

aclError aclmdlRICaptureBegin(aclrtStream stream, aclmdlRICaptureMode mode) {
  return Guard(__func__, [&] {
    Stream& origin = StreamOf(stream);
    if (static_cast<unsigned>(mode) > ACL_MODEL_RI_CAPTURE_MODE_RELAXED) {
      Fail(ACL_ERROR_INVALID_PARAM, "mode must be an aclmdlRICaptureMode, got ", mode);
    }
    origin.CheckNotCapturing();
    const auto model = std::make_shared<Model>(Graph::Origin{origin.id(), mode});
    model->handle = Models::Create(model);
    origin.JoinCapture(model);
  });
}

aclError aclmdlRICaptureEnd(aclrtStream stream, aclmdlRI* modelRI) {
  return Guard(__func__, [&] {
    aclmdlRI& result = Required(modelRI, "modelRI");
    Stream& origin = StreamOf(stream);
    const std::shared_ptr<Model> model = CaptureOf(origin);
    if (!model) Fail(ACL_ERROR_RT_STREAM_NOT_CAPTURED, "stream must be capturing; call aclmdlRICaptureBegin first");
    if (model->origin().stream != origin.id()) {
      Fail(ACL_ERROR_RT_STREAM_CAPTURE_UNMATCHED, "stream must be the one that began the capture, got one that joined");
    }
    if (model->origin().mode != ACL_MODEL_RI_CAPTURE_MODE_RELAXED &&
        model->origin().thread != std::this_thread::get_id()) {
      Fail(ACL_ERROR_RT_STREAM_CAPTURE_WRONG_THREAD,
           "the thread that began the capture must end it, unless the mode is ACL_MODEL_RI_CAPTURE_MODE_RELAXED");
    }
    model->Close();
    result = model->handle;
  });
}

aclError aclmdlRICaptureGetInfo(aclrtStream stream, aclmdlRICaptureStatus* status, aclmdlRI* modelRI) {
  return Guard(__func__, [&] {
    if (status == nullptr && modelRI == nullptr) Fail(ACL_ERROR_INVALID_PARAM, "status or modelRI must not be null");
    const std::shared_ptr<Model> model = CaptureOf(StreamOf(stream));
    if (status != nullptr) *status = model ? ACL_MODEL_RI_CAPTURE_STATUS_ACTIVE : ACL_MODEL_RI_CAPTURE_STATUS_NONE;
    if (modelRI != nullptr) *modelRI = model ? model->handle : nullptr;
  });
}

aclError aclmdlRIExecuteAsync(aclmdlRI modelRI, aclrtStream stream) {
  return Guard(__func__, [&] {
    check::RequireContext("aclmdlRIExecuteAsync");
    FinishedModel(modelRI).Replay(StreamOf(stream));
  });
}

aclError aclmdlRIDestroy(aclmdlRI modelRI) {
  return Guard(__func__, [&] { Models::DestroyIfLive(FinishedModel(modelRI).handle); });
}
