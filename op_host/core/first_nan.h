// Finds the first operator that turns finite numbers into NaN or infinity.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "acl/acl_base.h"
#include "runtime/work.h"

namespace foothill::inline internal {

struct Numbers {
  std::string argument;
  aclDataType dtype;
  Footprint bytes;
};

struct NanWatch {
  std::vector<Numbers> inputs;
  std::vector<Numbers> outputs;

  /// Calls `run`, and reports `work` if it is the first of the process to do so.
  void Around(const std::function<void()>& run, const Work& work, int stream) const;
};

}  // namespace foothill::inline internal
