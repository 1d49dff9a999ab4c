#include "tests/support/scoped_setting.h"

#include <cstdlib>

#include "acl/acl.h"

namespace foothill::testing {
namespace {

int Restart(const char* name, const std::optional<std::string>& value) {
  aclFinalize();
  aclGetRecentErrMsg();  // it may have been finalised already
  if (value) {
    setenv(name, value->c_str(), 1);
  } else {
    unsetenv(name);
  }
  return aclInit(nullptr);
}

}  // namespace

ScopedSetting::ScopedSetting(const char* name, const std::string& value) : name_(name) {
  if (const char* old_value = std::getenv(name)) old_value_ = old_value;
  status_ = Restart(name, value);
}

ScopedSetting::~ScopedSetting() { Restart(name_, old_value_); }

}  // namespace foothill::testing
