// The exception of Foothill's C++ headers. It never leaves a C function. C++17.
#pragma once

#include <stdexcept>
#include <string>

namespace foothill {

class Error : public std::runtime_error {
 public:
  Error(int status, const std::string& message) : std::runtime_error(message), status_(status) {}

  /// An aclError or aclnnStatus.
  int status() const noexcept { return status_; }

 private:
  int status_;
};

}  // namespace foothill
