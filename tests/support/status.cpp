#include "tests/support/status.h"

#include <string>

#include "acl/acl.h"

namespace foothill::testing {

using ::testing::AssertionFailure;
using ::testing::AssertionResult;
using ::testing::AssertionSuccess;

AssertionResult Succeeds(int status) {
  if (status == ACL_SUCCESS) return AssertionSuccess();
  return AssertionFailure() << "status " << status << ": " << aclGetRecentErrMsg();
}

AssertionResult FailsWith(int status, int expected, std::initializer_list<std::string_view> parts) {
  const std::string text = aclGetRecentErrMsg();
  if (status != expected) return AssertionFailure() << "status " << status << ", not " << expected << ": " << text;
  return Mentions(text, parts);
}

AssertionResult Mentions(std::string_view text, std::initializer_list<std::string_view> parts) {
  for (const std::string_view part : parts) {
    if (text.find(part) == std::string_view::npos) return AssertionFailure() << "no \"" << part << "\" in: " << text;
  }
  return AssertionSuccess();
}

void Ok(int status, const char* file, int line) {
  if (const AssertionResult result = Succeeds(status); !result) ADD_FAILURE_AT(file, line) << result.message();
}

}  // namespace foothill::testing
