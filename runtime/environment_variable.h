// Reads one FOOTHILL_* variable.
#pragma once

#include <absl/strings/match.h>
#include <absl/strings/str_join.h>

#include <array>
#include <cstdint>
#include <string>

namespace foothill::inline internal {

/// An empty one counts as unset. Whatever is wrong with a value is thrown, with the variable's name.
class Variable {
 public:
  explicit Variable(const char* name);

  const std::string& text() const { return text_; }

  int Count(int fallback, int most) const;
  uint64_t Bytes(uint64_t fallback) const;

  /// The choice of this name, or the first.
  template <class Choice, size_t N>
  Choice OneOf(const std::array<Choice, N>& choices) const {
    for (const Choice& choice : choices) {
      if (text_.empty() || absl::EqualsIgnoreCase(text_, choice.name)) return choice;
    }
    Refuse("one of " + absl::StrJoin(choices, ", ", [](std::string* out, const Choice& c) { *out += c.name; }));
  }

  [[noreturn]] void Refuse(const std::string& rule) const;

 private:
  const char* name_;
  std::string text_;
};

}  // namespace foothill::inline internal
