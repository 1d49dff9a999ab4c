// Runs part of a test under another FOOTHILL_* setting.
#pragma once

#include <optional>
#include <string>

namespace foothill::testing {

/// Sets the variable and initialises the library anew; at the end of the scope, the same with the old value.
class ScopedSetting {
 public:
  ScopedSetting(const char* name, const std::string& value);
  ~ScopedSetting();
  ScopedSetting(const ScopedSetting&) = delete;
  ScopedSetting& operator=(const ScopedSetting&) = delete;

  /// What aclInit returned.
  int status() const { return status_; }

 private:
  const char* name_;
  std::optional<std::string> old_value_;
  int status_;
};

}  // namespace foothill::testing
