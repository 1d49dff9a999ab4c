#include "runtime/environment_variable.h"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/strip.h>

#include <cstdlib>

#include "runtime/error.h"

namespace foothill::inline internal {

Variable::Variable(const char* name) : name_(name) {
  if (const char* text = std::getenv(name)) text_ = std::string(absl::StripAsciiWhitespace(text));
}

int Variable::Count(int fallback, int most) const {
  int count = fallback;
  if (!text_.empty() && (!absl::SimpleAtoi(text_, &count) || count < 1 || count > most)) {
    Refuse(absl::StrCat("a whole number from 1 to ", most));
  }
  return count;
}

uint64_t Variable::Bytes(uint64_t fallback) const {
  if (text_.empty()) return fallback;
  const std::string upper = absl::AsciiStrToUpper(text_);
  absl::string_view digits = upper;
  if (!absl::ConsumeSuffix(&digits, "IB")) absl::ConsumeSuffix(&digits, "B");
  const size_t unit = digits.empty() ? std::string::npos : std::string_view("KMGT").find(digits.back());
  const size_t shift = unit == std::string::npos ? 0 : 10 * (unit + 1);
  if (shift != 0) digits.remove_suffix(1);
  uint64_t count = 0;
  if (!absl::SimpleAtoi(digits, &count) || count == 0 || count > uint64_t{1} << (50 - shift)) {
    Refuse("a whole number of bytes up to 1024T, such as 1048576, 512M or 8G");
  }
  return count << shift;
}

void Variable::Refuse(const std::string& rule) const {
  Fail(ACL_ERROR_INVALID_PARAM, name_, " must be ", rule, ", got \"", text_, "\"");
}

}  // namespace foothill::inline internal
