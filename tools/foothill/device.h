// The command's use of the emulated device.
#pragma once

#include <cstdint>

#include "acl/acl_base.h"

namespace foothill::command {

struct Tolerance {
  double rtol = 0;
  double atol = 0;
};

/// The results of aclnnPrecisionReport that can be merged across chunks.
struct Figures {
  int64_t differing = 0;
  int64_t non_finite = 0;
  int64_t ulp = 0;
  double absolute = 0;
  double relative = 0;

  void Merge(const Figures& other);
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
Figures PrecisionReport(aclDataType dtype, const void* golden, const void* actual, int64_t count, Tolerance tolerance);

}  // namespace foothill::command
