#include "opdev/platform.h"

#include <array>

#include "opdev/op_log.h"
#include "runtime/settings.h"

namespace op {

ge::AscendString ToString(SocVersion version) {
  constexpr std::array kNames{"Ascend910", "Ascend910B", "Ascend910_93", "Ascend910_95", "Ascend910E",
                              "Ascend310", "Ascend310P", "Ascend310B",   "Ascend310C",   "Ascend610Lite"};
  static_assert(kNames.size() == static_cast<size_t>(SocVersion::RESERVED_VERSION));
  const auto index = static_cast<size_t>(version);
  return index < kNames.size() ? kNames[index] : "unknown SoC";
}

const PlatformInfo& GetCurrentPlatformInfo() noexcept {
  // Read afresh, because aclInit reloads the settings.
  thread_local PlatformInfo info;
  info = Attempt(__func__, [] {
    const foothill::Soc& soc = foothill::CurrentSettings().soc;
    return PlatformInfo(SocVersion::ASCEND910B, soc.name, soc.cube_cores, soc.vector_cores);
  });
  return info;
}

}  // namespace op
