// Calls that wait, made from a host callback or while one is unfinished.
#include <pthread.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <latch>
#include <thread>

#include "runtime/context.h"
#include "tests/support/memory.h"
#include "tests/support/scoped_setting.h"
#include "tests/support/streams.h"

namespace foothill::testing {
namespace {

::testing::AssertionResult WouldDeadlock(int status) {
  return FailsWith(status, ACL_ERROR_RT_FEATURE_NOT_SUPPORT, {"would deadlock", "host callback"});
}

/// 60% of the device is more than the cache of freed blocks holds.
class MostOfTheDevice : public ::testing::Test {
 protected:
  static constexpr size_t kSize = 600 * kMiB;

  static uint8_t* AllocateTouchAndFree() {
    uint8_t* block = Device(kSize);
    block[0] = 1;
    Ok(aclrtFree(block));
    return block;
  }

  const ScopedSetting memory_{"FOOTHILL_DEVICE_MEMORY", "1000M"};
  const OwnedStream stream_;
};

TEST_F(MostOfTheDevice, IsAllocatedAgainByACallback) {
  LaunchOnHost(stream_, [] { EXPECT_NE(AllocateTouchAndFree(), AllocateTouchAndFree()); });
  Ok(aclrtSynchronizeStream(stream_));
}

TEST_F(MostOfTheDevice, IsAllocatedAgainBehindACallbackAndReleasedOnceThatReturns) {
  const OwnedStream follower;
  aclrtEvent event = nullptr;
  Ok(aclrtCreateEvent(&event));
  Gate gate(stream_);
  Ok(aclrtRecordEvent(event, stream_));
  Ok(aclrtStreamWaitEvent(follower, event));
  const std::array blocks{AllocateTouchAndFree(), AllocateTouchAndFree(), AllocateTouchAndFree()};
  for (uint8_t* block : blocks) EXPECT_EQ(block[0], 1);
  gate.Open();
  Ok(aclrtSynchronizeDevice());
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(60);
  while (std::ranges::any_of(blocks, IsResident)) {
    ASSERT_LT(std::chrono::steady_clock::now(), deadline);
    std::this_thread::yield();
  }
  Ok(aclrtDestroyEvent(event));
}

TEST_F(MostOfTheDevice, IsAllocatedAgainOnlyAfterWorkThatNeedsNoCallback) {
  std::atomic<bool> done = false;
  StreamOf(stream_).Submit({.run = [&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    done = true;
  }});
  AllocateTouchAndFree();
  AllocateTouchAndFree();
  EXPECT_TRUE(done);
}

TEST(FullQueue, GrowsBehindACallback) {
  constexpr uint64_t kTasks = Stream::kMaxQueued + 10;
  const OwnedStream stream;
  uint64_t count = 0;
  const auto overfill = [&] {
    for (uint64_t i = 0; i < kTasks; ++i) StreamOf(stream).Submit({.run = [&] { ++count; }});
  };
  LaunchOnHost(stream, overfill);
  Ok(aclrtSynchronizeStream(stream));
  Gate gate(stream);
  overfill();
  gate.Open();
  Ok(aclrtSynchronizeStream(stream));
  EXPECT_EQ(count, 2 * kTasks);
}

TEST(Deadlock, ACallbackThatWaitsForItselfIsRefusedAndLosesNothing) {
  const ScopedSetting initialised("FOOTHILL_DEVICES", "1");
  const OwnedStream stream;
  const OwnedStream follower;
  aclrtEvent event = nullptr;
  Ok(aclrtCreateEvent(&event));
  uint8_t* device = Device(1);
  *device = 1;
  uint8_t pageable = 0;
  constexpr aclrtPhysicalMemProp kOnDevice{.location = {0, ACL_MEM_LOCATION_TYPE_DEVICE}};
  void* reserved = nullptr;
  aclrtDrvMemHandle physical = nullptr;
  Ok(aclrtReserveMemAddress(&reserved, 1, 0, nullptr, 0));
  Ok(aclrtMallocPhysical(&physical, 1, &kOnDevice, 0));
  Ok(aclrtMapMem(reserved, 1, 0, physical, 0));

  LaunchOnHost(stream, [&] {
    Ok(aclrtRecordEvent(event, stream));
    Ok(aclrtStreamWaitEvent(follower, event));
    EXPECT_TRUE(WouldDeadlock(aclrtSynchronizeStream(stream)));
    EXPECT_TRUE(WouldDeadlock(aclrtSynchronizeStream(follower)));
    EXPECT_TRUE(WouldDeadlock(aclrtSynchronizeEvent(event)));
    EXPECT_TRUE(WouldDeadlock(aclrtSynchronizeDevice()));
    EXPECT_TRUE(WouldDeadlock(aclrtResetDevice(0)));
    EXPECT_TRUE(WouldDeadlock(aclrtDestroyStream(stream)));
    EXPECT_TRUE(WouldDeadlock(aclrtMemcpyAsync(&pageable, 1, device, 1, ACL_MEMCPY_DEVICE_TO_HOST, stream)));
    EXPECT_TRUE(WouldDeadlock(aclrtUnmapMem(reserved)));
    EXPECT_TRUE(WouldDeadlock(aclrtReleaseMemAddress(reserved)));
    EXPECT_TRUE(WouldDeadlock(aclFinalize()));
    EXPECT_TRUE(FailsWith(aclrtSynchronizeStreamWithTimeout(stream, 1), ACL_ERROR_RT_STREAM_SYNC_TIMEOUT, {"busy"}));
  });
  Ok(aclrtSynchronizeStream(stream));
  Ok(aclrtSynchronizeDevice());
  EXPECT_EQ(pageable, 0);
  Ok(aclrtUnmapMem(reserved));
  Ok(aclrtFreePhysical(physical));
  Ok(aclrtReleaseMemAddress(reserved));
  Ok(aclrtFree(device));
  Ok(aclrtDestroyEvent(event));
  Ok(aclFinalize());
}

TEST(Deadlock, ACallbackMayWaitForAnotherThatReturns) {
  const OwnedStream first;
  const OwnedStream second;
  bool ran = false;
  LaunchOnHost(first, [&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    ran = true;
  });
  LaunchOnHost(second, [&] {
    Ok(aclrtSynchronizeStream(first));
    EXPECT_TRUE(ran);
  });
  Ok(aclrtSynchronizeStream(second));
}

TEST(Deadlock, OneOfARingOfCallbacksIsRefused) {
  const std::array<OwnedStream, 3> streams;
  std::latch started(streams.size());
  std::atomic<int> refused = 0;
  for (size_t i = 0; i < streams.size(); ++i) {
    LaunchOnHost(streams[i], [&, i] {
      started.arrive_and_wait();
      if (WouldDeadlock(aclrtSynchronizeStream(streams[(i + 1) % streams.size()]))) ++refused;
    });
  }
  Ok(aclrtSynchronizeDevice());
  EXPECT_EQ(refused, 1);
}

TEST(Deadlock, ASubscriberThatWaitsForItsOwnCallbackIsRefused) {
  const OwnedStream stream;
  Ok(aclrtSubscribeReport(pthread_self(), stream));
  Ok(aclrtLaunchCallback([](void*) {}, nullptr, ACL_CALLBACK_BLOCK, stream));
  EXPECT_TRUE(WouldDeadlock(aclrtSynchronizeStream(stream)));
  Ok(aclrtProcessReport(-1));
  Ok(aclrtSynchronizeStream(stream));
}

}  // namespace
}  // namespace foothill::testing
