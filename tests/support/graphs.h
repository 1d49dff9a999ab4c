// Graphs for tests.
#pragma once

#include "acl/acl.h"
#include "tests/support/status.h"

namespace foothill::testing {

/// The graph of what `queue` puts on `stream`.
template <class Queue>
aclmdlRI Captured(aclrtStream stream, const Queue& queue) {
  aclmdlRI graph = nullptr;
  Ok(aclmdlRICaptureBegin(stream, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL));
  queue();
  Ok(aclmdlRICaptureEnd(stream, &graph));
  return graph;
}

inline void ReplayAndWait(aclmdlRI graph, aclrtStream stream) {
  Ok(aclmdlRIExecuteAsync(graph, stream));
  Ok(aclrtSynchronizeStream(stream));
}

}  // namespace foothill::testing
