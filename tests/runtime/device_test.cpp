// Start-up, settings, devices, contexts and the error text.
#include <string>
#include <thread>
#include <utility>

#include "acl/acl.h"
#include "runtime/rt.h"
#include "tests/support/scoped_setting.h"
#include "tests/support/status.h"
#include "tests/support/streams.h"

namespace foothill::testing {
namespace {

int64_t Capability(aclDeviceInfo info) {
  int64_t value = 0;
  Ok(aclGetDeviceCapability(0, info, &value));
  return value;
}

int CurrentDevice() {
  int32_t device = -1;
  Ok(aclrtGetDevice(&device));
  return device;
}

TEST(Lifecycle, InitialisesAgainAfterFinalising) {
  aclFinalize();
  for (int round = 0; round < 3; ++round) {
    Ok(aclInit(nullptr));
    EXPECT_TRUE(FailsWith(aclInit(nullptr), ACL_ERROR_REPEAT_INITIALIZE, {"aclInit"}));
    bool ran = false;
    LaunchOnHost(nullptr, [&] { ran = true; });
    Ok(aclFinalize());
    EXPECT_TRUE(ran);
    EXPECT_TRUE(FailsWith(aclFinalize(), ACL_ERROR_REPEAT_FINALIZE, {"aclFinalize"}));
  }
}

TEST(Settings, ABadValueFailsInitAndIsNamed) {
  for (const auto& [name, value] : {std::pair{"FOOTHILL_SOC", "Ascend1"},
                                    {"FOOTHILL_DEVICES", "0"},
                                    {"FOOTHILL_DEVICES", "17"},
                                    {"FOOTHILL_NUM_THREADS", "-1"},
                                    {"FOOTHILL_NUM_THREADS", "two"},
                                    {"FOOTHILL_NUM_THREADS", "99999999999"},
                                    {"FOOTHILL_DEVICE_MEMORY", "1.5"},
                                    {"FOOTHILL_DEVICE_MEMORY", "1,5G"},
                                    {"FOOTHILL_DEVICE_MEMORY", "nanG"},
                                    {"FOOTHILL_DEVICE_MEMORY", "0.0001K"},
                                    {"FOOTHILL_SOC", "Ascend"},
                                    {"FOOTHILL_DEVICE_MEMORY", "GB"},
                                    {"FOOTHILL_DEVICE_MEMORY", "17179869184G"},
                                    {"FOOTHILL_SIMD", "mmx"}}) {
    const ScopedSetting setting(name, value);
    EXPECT_TRUE(FailsWith(setting.status(), ACL_ERROR_INVALID_PARAM, {"aclInit", name, value}));
  }
}

TEST(Settings, MemoryTakesUnits) {
  for (const char* text : {"3145728", "3072k", "3M", "3MB", "3.0M", "0.0029296875G", " 3 MiB\r"}) {
    const ScopedSetting setting("FOOTHILL_DEVICE_MEMORY", text);
    size_t free = 0;
    size_t total = 0;
    Ok(aclrtGetMemInfo(ACL_HBM_MEM, &free, &total));
    EXPECT_EQ(total, size_t{3} << 20) << text;
  }
}

TEST(Settings, TheSocSetsNameAndCores) {
  const ScopedSetting unset("FOOTHILL_SOC", "");
  EXPECT_STREQ(aclrtGetSocName(), "Ascend910B3");
  EXPECT_EQ(Capability(ACL_DEVICE_INFO_AI_CORE_NUM), 20);
  EXPECT_EQ(Capability(ACL_DEVICE_INFO_VECTOR_CORE_NUM), 40);
  const ScopedSetting larger("FOOTHILL_SOC", "ascend910b1");
  EXPECT_STREQ(aclrtGetSocName(), "Ascend910B1");
  EXPECT_EQ(Capability(ACL_DEVICE_INFO_VECTOR_CORE_NUM), 48);
  const ScopedSetting as_npu_smi_prints_it("FOOTHILL_SOC", "910B4");
  EXPECT_STREQ(aclrtGetSocName(), "Ascend910B4");
}

TEST(Device, IsChosenPerThread) {
  const ScopedSetting setting("FOOTHILL_DEVICES", "2");
  uint32_t count = 0;
  Ok(aclrtGetDeviceCount(&count));
  EXPECT_EQ(count, 2U);
  Ok(aclrtSetDevice(1));
  std::thread([] { EXPECT_EQ(CurrentDevice(), 0); }).join();
  EXPECT_TRUE(FailsWith(aclrtSetDevice(2), ACL_ERROR_RT_INVALID_DEVICEID, {"deviceId", "got 2"}));
  EXPECT_TRUE(FailsWith(aclrtResetDevice(-1), ACL_ERROR_RT_INVALID_DEVICEID, {"got -1"}));
  EXPECT_EQ(CurrentDevice(), 1);

  const OwnedStream stream;
  const Gate gate(stream);
  Ok(aclrtResetDevice(0));
  EXPECT_TRUE(FailsWith(aclrtSynchronizeDeviceWithTimeout(1), ACL_ERROR_RT_STREAM_SYNC_TIMEOUT, {"busy"}));
  Ok(aclrtSetDevice(0));
  Ok(aclrtSynchronizeDevice());
}

TEST(Device, ResetWaitsAndKeepsHandles) {
  const OwnedStream stream;
  bool ran = false;
  LaunchOnHost(stream, [&] { ran = true; });
  Ok(aclrtResetDevice(0));
  EXPECT_TRUE(ran);
  Ok(aclrtSynchronizeStream(stream));
}

TEST(Context, HasItsOwnNullStream) {
  aclrtContext original = nullptr;
  Ok(aclrtGetCurrentContext(&original));
  aclrtStream original_stream = nullptr;
  Ok(aclrtCtxGetCurrentDefaultStream(&original_stream));
  Gate gate(nullptr);

  aclrtContext created = nullptr;
  Ok(aclrtCreateContext(&created, 0));
  Ok(aclrtSynchronizeStream(nullptr));
  EXPECT_EQ(aclrtSynchronizeStreamWithTimeout(original_stream, 0), ACL_ERROR_RT_STREAM_SYNC_TIMEOUT);
  gate.Open();

  Ok(aclrtDestroyContext(created));
  aclrtContext current = nullptr;
  Ok(aclrtGetCurrentContext(&current));
  EXPECT_EQ(current, original);
  EXPECT_TRUE(FailsWith(aclrtSetCurrentContext(created), ACL_ERROR_RT_CONTEXT_NULL, {"context", "destroyed"}));
  EXPECT_TRUE(FailsWith(aclrtDestroyContext(original), ACL_ERROR_INVALID_PARAM, {"default context"}));
  EXPECT_TRUE(FailsWith(aclrtDestroyStream(original_stream), ACL_ERROR_INVALID_PARAM, {"default stream"}));
  Ok(aclrtSynchronizeStream(nullptr));
}

TEST(ErrorText, BelongsToTheThreadAndIsReadOnce) {
  EXPECT_EQ(aclrtGetDeviceCount(nullptr), ACL_ERROR_INVALID_PARAM);
  std::thread([] {
    EXPECT_STREQ(aclGetRecentErrMsg(), "");
    EXPECT_TRUE(FailsWith(aclrtCreateStream(nullptr), ACL_ERROR_INVALID_PARAM, {"aclrtCreateStream"}));
  }).join();
  EXPECT_STREQ(aclGetRecentErrMsg(), "aclrtGetDeviceCount: count must not be null");
  EXPECT_STREQ(aclGetRecentErrMsg(), "");
}

TEST(ControlBlock, HasAnAddress) {
  uint64_t address = 0;
  uint32_t length = 0;
  Ok(rtGetC2cCtrlAddr(&address, &length));
  EXPECT_NE(address, 0U);
  EXPECT_NE(length, 0U);
  EXPECT_TRUE(FailsWith(rtGetC2cCtrlAddr(nullptr, &length), ACL_ERROR_RT_PARAM_INVALID, {"addr must not be null"}));
}

}  // namespace
}  // namespace foothill::testing
