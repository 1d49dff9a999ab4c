// The error that ends a command with status 2.
#pragma once

#include <absl/strings/str_cat.h>

#include <stdexcept>

namespace foothill::command {

class BadInput : public std::runtime_error {
 public:
  template <class... Parts>
  explicit BadInput(const char* first, const Parts&... rest) : std::runtime_error(absl::StrCat(first, rest...)) {}
};

}  // namespace foothill::command
