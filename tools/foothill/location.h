// Where an array is kept, for reports and messages.
#pragma once

#include <absl/strings/escaping.h>

#include <optional>
#include <string>

#include "tools/foothill/bad_input.h"

namespace foothill::command {

struct Location {
  std::string path;
  std::optional<std::string> member = std::nullopt;  // of the archive at `path`
};

/// Something that was passed over.
struct Skipped {
  Location location;
  std::string reason;
};

inline std::string ToString(const Location& location) {
  if (!location.member) return location.path;
  return absl::StrCat(location.path, "[", absl::Utf8SafeCHexEscape(*location.member), "]");
}

/// Runs `action`, and puts the location in front of any BadInput from it.
template <class Action>
auto WithLocation(const Location& location, const Action& action) try {
  return action();
} catch (const BadInput& cause) {
  throw BadInput(ToString(location).c_str(), ": ", cause.what());
}

}  // namespace foothill::command
