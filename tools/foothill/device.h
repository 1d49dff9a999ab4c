// The command's use of the emulated device.
#pragma once

#include <cstdint>

#include "acl/acl_base.h"

namespace foothill::command {

/// The largest errors among the finite pairs.
struct LargestErrors {
  int64_t ulp = 0;
  double absolute = 0;
  double relative = 0;

  void Merge(const LargestErrors& other);
};

/// Holds the runtime initialised, with device 0 current. Failures throw with the runtime's message.
class Device {
 public:
  Device();
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  ~Device();
};

/// Runs aclnnPrecisionReport on `count` pairs in host memory. A Device must be alive.
LargestErrors PrecisionReport(aclDataType dtype, const void* golden, const void* actual, int64_t count);

}  // namespace foothill::command
