// The chip that FOOTHILL_SOC names, as a kernel's tiling function asks about it. C++17.
#pragma once

#include <cstdint>

#include "foothill/ascendc/core.h"
#include "opdev/platform.h"

namespace platform_ascendc {

using SocVersion = op::SocVersion;

/// The cube unit's memories are not offered.
enum class CoreMemType { UB };

class PlatformAscendC {
 public:
  SocVersion GetSocVersion() const { return op::GetCurrentPlatformInfo().GetSocVersion(); }
  uint32_t GetCoreNumAic() const { return op::GetCurrentPlatformInfo().GetCubeCoreNum(); }
  uint32_t GetCoreNumAiv() const { return op::GetCurrentPlatformInfo().GetVectorCoreNum(); }
  uint32_t GetCoreNum() const { return GetCoreNumAiv(); }

  void GetCoreMemSize(CoreMemType /*memType*/, uint64_t& size) const { size = foothill::ascendc::kLocalBytes; }

  /// No call keeps a part of the workspace for itself.
  uint32_t GetLibApiWorkSpaceSize() const { return 0; }
};

class PlatformAscendCManager {
 public:
  /// Null if a FOOTHILL_* setting is bad. FOOTHILL_SOC chooses the chip, whatever the argument says.
  static PlatformAscendC* GetInstance(const char* /*customSocVersion*/ = nullptr) {
    static PlatformAscendC platform;
    return platform.GetSocVersion() == SocVersion::RESERVED_VERSION ? nullptr : &platform;
  }
};

}  // namespace platform_ascendc
