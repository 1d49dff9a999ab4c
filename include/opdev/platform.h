// The chip that FOOTHILL_SOC names, for tiling. C++17.
#pragma once

#include <cstdint>
#include <string>

#include "graph/ascend_string.h"

namespace op {

/// Every chip that Foothill pretends to be is an ASCEND910B. The others are here for entry points to compare with.
enum class SocVersion {
  ASCEND910,
  ASCEND910B,
  ASCEND910_93,
  ASCEND910_95,
  ASCEND910E,
  ASCEND310,
  ASCEND310P,
  ASCEND310B,
  ASCEND310C,
  ASCEND610LITE,
  RESERVED_VERSION,
};

/// "Ascend910B".
ge::AscendString ToString(SocVersion version);

class PlatformInfo {
 public:
  PlatformInfo() = default;
  PlatformInfo(SocVersion version, const char* name, uint32_t cube_cores, uint32_t vector_cores)
      : version_(version), name_(name), cube_cores_(cube_cores), vector_cores_(vector_cores) {}

  SocVersion GetSocVersion() const { return version_; }
  std::string GetSocLongVersion() const { return name_; }
  uint32_t GetCubeCoreNum() const { return cube_cores_; }
  uint32_t GetVectorCoreNum() const { return vector_cores_; }

 private:
  SocVersion version_ = SocVersion::RESERVED_VERSION;
  const char* name_ = "";
  uint32_t cube_cores_ = 0;
  uint32_t vector_cores_ = 0;
};

/// RESERVED_VERSION with no cores if a FOOTHILL_* setting is bad, which L2_DFX_PHASE_1 rules out.
const PlatformInfo& GetCurrentPlatformInfo() noexcept;

}  // namespace op
