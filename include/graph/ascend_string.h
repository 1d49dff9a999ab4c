// Text as host code receives it. C++17.
#pragma once

#include <string>
#include <utility>

namespace ge {

class AscendString : public std::string {
 public:
  using std::string::string;
  explicit AscendString(std::string text) : std::string(std::move(text)) {}

  const char* GetString() const { return c_str(); }
};

}  // namespace ge
