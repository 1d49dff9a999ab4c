#include "tools/foothill_cc/device_macros.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include "tools/foothill_cc/files.h"
#include "tools/foothill_cc/kernel_finder.h"
#include "tools/foothill_cc/token_search.h"

namespace foothill::cc {
namespace {

// It names them all, and needs none.
constexpr std::string_view kOwnHeader = "foothill/ascendc/core_macros.h";

bool Mentions(std::string_view text, std::string_view word) { return text.find(word) != std::string_view::npos; }

bool HasKernels(std::string_view text) {
  if (!Mentions(text, kKernelMarker)) return false;
  const TokenizedText tokenized(text);
  return Contains(tokenized.code(), kKernelMarker) ||
         std::ranges::any_of(tokenized.macros(), [](const auto& macro) { return Contains(macro.body, kKernelMarker); });
}

}  // namespace

Words DeviceMacros(Core core) {
  const std::string vector = core == Core::kVector ? "-D" : "-U";
  const std::string cube = core == Core::kCube ? "-D" : "-U";
  return {"-D__CCE_AICORE__=220",      "-D__NPU_ARCH__=2201", vector + "__DAV_VEC__",
          vector + "__DAV_C220_VEC__", cube + "__DAV_CUBE__", cube + "__DAV_C220_CUBE__"};
}

DeviceUse FindDeviceUse(const std::string& source, std::string_view expansion) {
  std::set<std::string> files = TokenizedText(expansion).Files();
  files.insert(source);
  DeviceUse use;
  for (const std::string& file : files) {
    if (file.ends_with(kOwnHeader) || !std::filesystem::is_regular_file(file)) continue;
    const std::string text = ReadFile(file);
    use.has_kernels = use.has_kernels || HasKernels(text);
    use.names_chip = use.names_chip || Mentions(text, "__CCE_AICORE__") || Mentions(text, "__NPU_ARCH__");
    use.names_core = use.names_core || Mentions(text, "__DAV_");
  }
  return use;
}

}  // namespace foothill::cc
