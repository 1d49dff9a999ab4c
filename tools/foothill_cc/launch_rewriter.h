// Turns `kernel<<<configuration>>>(arguments)`, which is not C++, into a use of the macro in foothill/ascendc/launch.h.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "tools/foothill_cc/tokens.h"

namespace foothill::cc {

// what() is "file:line: error: ...".
class MalformedLaunch : public std::runtime_error {
 public:
  MalformedLaunch(Location location, std::string_view problem);
  const Location& location() const { return location_; }

 private:
  Location location_;
};

// Gives `FOOTHILL_KERNEL(kernel)(configuration)(arguments)` for each launch, in code and in macro bodies, in linear
// time. Only the chevrons are removed, so every line keeps its number. `file` names the text in errors.
std::string RewriteLaunches(std::string_view text, std::string_view file);

}  // namespace foothill::cc
