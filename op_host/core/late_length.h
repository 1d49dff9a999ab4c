// An output whose first dim is known only once its plan has run.
#pragma once

#include <cstdint>

#include "opdev/common_types.h"

namespace foothill::inline internal {

class Stream;

/// Lives in its plan's arena; see aclOpExecutor::SetLengthAfterRun.
struct LateLength {
  /// Waits for `stream`, on which the plan was just launched, and shortens the caller's descriptor. Throws the stream's
  /// error, or that the output is too short.
  void Deliver(Stream& stream) const;

  const aclTensor* descriptor;  // the caller's, which may be gone by phase 2
  uint64_t identity;            // tells it from a later one at its address
  int64_t room;                 // its first dim in phase 1
  int64_t length = 0;           // written by the plan
};

}  // namespace foothill::inline internal
