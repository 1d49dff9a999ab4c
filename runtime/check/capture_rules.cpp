#include "runtime/check/capture_rules.h"

#include <thread>

#include "runtime/check/findings.h"
#include "runtime/graph.h"

namespace foothill::inline internal::check {
namespace {

void ReportInCapture(const char* function, const char* text, const Graph& graph) {
  Report({Kind::kSyncInCapture,
          absl::StrCat(function, ":"),
          absl::StrCat(text, " while stream ", graph.origin().stream, " is capturing a graph"),
          {{"called at", CallStack::Here()}, {"capture begun at", graph.origin().stack}}});
}

}  // namespace

void OnWaitInCapture(const char* function, const Graph* graph) {
  if (IsChecking() && graph != nullptr) ReportInCapture(function, "the host waits for captured work", *graph);
}

void OnWaitInCapture(const char* function, Stream& stream) {
  if (IsChecking()) OnWaitInCapture(function, stream.Capture().get());
}

void OnBlockingCopy(const char* function) {
  if (!IsChecking(Kind::kSyncInCapture) || !Graph::IsAnyOpen()) return;
  for (const std::shared_ptr<Stream>& stream : Stream::All()) {
    const std::shared_ptr<Graph> graph = stream->Capture();
    if (!graph || graph->origin().mode == ACL_MODEL_RI_CAPTURE_MODE_RELAXED) continue;
    if (graph->origin().mode == ACL_MODEL_RI_CAPTURE_MODE_GLOBAL ||
        graph->origin().thread == std::this_thread::get_id()) {
      return ReportInCapture(function, "the call blocks, and is left out of replays,", *graph);
    }
  }
}

}  // namespace foothill::inline internal::check
