// The macros that the device's compiler predefines, and whether a source needs them.
#pragma once

#include <string>
#include <string_view>

#include "tools/foothill_cc/process.h"

namespace foothill::cc {

enum class Core { kVector, kCube };

// The compiler's options that define them.
Words DeviceMacros(Core core);

struct DeviceUse {
  bool has_kernels = false;  // defined or declared
  bool names_chip = false;   // __CCE_AICORE__ or __NPU_ARCH__
  bool names_core = false;   // __DAV_VEC__ and its like
};

// Of `source` and the files that its `expansion` came from. They are read as saved, since an expansion lacks what
// conditions have left out.
DeviceUse FindDeviceUse(const std::string& source, std::string_view expansion);

}  // namespace foothill::cc
