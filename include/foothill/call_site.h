// A line of the client's source. C++17.
#pragma once

namespace foothill {

/// As a default argument, `= {}`, it is the line of the call.
struct CallSite {
  constexpr CallSite(const char* path = __builtin_FILE(), int number = __builtin_LINE())  // NOLINT
      : file(path), line(number) {}

  const char* file;
  int line;
};

}  // namespace foothill
