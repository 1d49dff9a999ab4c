// The tests set a device as a client must, so that they are clean under the checker.
#include <gtest/gtest.h>

#include "acl/acl.h"
#include "tests/support/status.h"

namespace foothill::testing {
namespace {

class DeviceZero : public ::testing::Environment {
  void SetUp() override { Ok(aclrtSetDevice(0)); }
};

const auto* const kDevice = ::testing::AddGlobalTestEnvironment(new DeviceZero);

}  // namespace
}  // namespace foothill::testing
