// Allocation, copies and fills.
#include <array>
#include <cstdint>
#include <cstring>
#include <set>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "tests/support/graphs.h"
#include "tests/support/memory.h"
#include "tests/support/scoped_setting.h"
#include "tests/support/status.h"
#include "tests/support/streams.h"

namespace foothill::testing {
namespace {

TEST(Memory, IsLimitedByTheSetting) {
  const ScopedSetting setting("FOOTHILL_DEVICE_MEMORY", "8M");
  uint8_t* most = Device(6 * kMiB);
  EXPECT_EQ(FreeBytes(), 2 * kMiB);
  void* refused = nullptr;
  EXPECT_TRUE(FailsWith(aclrtMalloc(&refused, 3 * kMiB, ACL_MEM_MALLOC_HUGE_FIRST), ACL_ERROR_RT_MEMORY_ALLOCATION,
                        {"aclrtMalloc", "FOOTHILL_DEVICE_MEMORY", "3145728"}));
  EXPECT_EQ(refused, nullptr);
  Ok(aclrtFreeHost(Pinned(16 * kMiB)));
  Ok(aclrtFree(most));
  EXPECT_EQ(FreeBytes(), 8 * kMiB);
  Ok(aclrtFree(Device(8 * kMiB)));
}

TEST(Memory, RefusesImpossibleSizes) {
  void* memory = nullptr;
  EXPECT_TRUE(FailsWith(aclrtMallocHost(&memory, 0), ACL_ERROR_INVALID_PARAM, {"size", "got 0"}));
  EXPECT_TRUE(FailsWith(aclrtMallocHost(nullptr, 8), ACL_ERROR_INVALID_PARAM, {"hostPtr"}));
  for (const size_t size : {SIZE_MAX, SIZE_MAX - 600, size_t{1} << 50}) {
    EXPECT_TRUE(FailsWith(aclrtMallocHost(&memory, size), ACL_ERROR_RT_MEMORY_ALLOCATION, {"size must fit"}));
  }
}

TEST(Memory, FreesOnlyLiveBlocksOfTheRightKind) {
  uint8_t* block = Device(64);
  EXPECT_TRUE(FailsWith(aclrtFree(block + 1), ACL_ERROR_RT_PARAM_INVALID, {"devPtr", "live block"}));
  EXPECT_TRUE(FailsWith(aclrtFreeHost(block), ACL_ERROR_RT_PARAM_INVALID, {"aclrtMallocHost"}));
  Ok(aclrtFree(block));
  EXPECT_TRUE(FailsWith(aclrtFree(block), ACL_ERROR_RT_PARAM_INVALID, {"live block"}));
  EXPECT_TRUE(FailsWith(aclrtFree(nullptr), ACL_ERROR_INVALID_PARAM, {"null"}));
}

TEST(Memory, IsAlignedAndStaysIntactOnceFreed) {
  for (const size_t size : {size_t{1}, size_t{1000}, 3 * kMiB}) {
    uint8_t* block = Pinned(size);
    EXPECT_EQ(reinterpret_cast<uintptr_t>(block) % 512, 0U);
    Ok(aclrtMemset(block, size, 0x1A5, size));
    Ok(aclrtFreeHost(block));
    EXPECT_TRUE(AllAre(block, size, 0xA5));
  }
}

TEST(Memory, ForgivesAnEightfoldOverrun) {
  for (const size_t size : {size_t{512}, size_t{100} << 10, kMiB}) {
    const std::array blocks{Device(size), Device(size), Device(size)};
    for (uint8_t i = 0; i < 3; ++i) std::memset(blocks[i], i, 8 * size);
    for (uint8_t i = 0; i < 3; ++i) EXPECT_TRUE(AllAre(blocks[i], 8 * size, i));
    for (uint8_t* block : blocks) Ok(aclrtFree(block));
  }
}

TEST(Memory, IsReusedOnlyAfterQueuedWork) {
  constexpr size_t kSize = 77777;
  aclFinalize();  // empties the cache
  Ok(aclInit(nullptr));
  const OwnedStream stream;
  uint8_t* first = Device(kSize);
  Gate gate(stream);
  Ok(aclrtMemsetAsync(first, kSize, 1, kSize, stream));
  Ok(aclrtFree(first));
  uint8_t* second = Device(kSize);
  EXPECT_NE(second, first);
  gate.Open();
  Ok(aclrtSynchronizeStream(stream));
  uint8_t* third = Device(kSize);
  EXPECT_EQ(third, first);
  Ok(aclrtFree(second));
  Ok(aclrtFree(third));
}

/// The bytes of all the pages that `blocks` start in.
size_t PageBytesUnder(const std::vector<uint8_t*>& blocks) {
  std::set<uintptr_t> pages;
  for (const uint8_t* block : blocks) pages.insert(reinterpret_cast<uintptr_t>(block) / 4096);
  return pages.size() * 4096;
}

// "Large" keeps these two from the sanitizers, whose own heap spreads blocks out.
TEST(MemoryLarge, ManySmallBlocksSharePagesAndStayApart) {
  constexpr size_t kSize = 512;
  std::vector<uint8_t*> blocks(50000);
  for (uint8_t*& block : blocks) block = Device(kSize);
  EXPECT_LT(PageBytesUnder(blocks), 3 * kSize * blocks.size());
  for (size_t i = 0; i < blocks.size(); ++i) Ok(aclrtMemset(blocks[i], kSize + 32, static_cast<int>(i), kSize + 32));
  for (size_t i = 0; i < blocks.size(); ++i) ASSERT_TRUE(AllAre(blocks[i], kSize + 32, i));
  EXPECT_TRUE(FailsWith(aclrtMemset(blocks.back(), 2 * kSize, 0, 2 * kSize), ACL_ERROR_RT_PARAM_INVALID, {"devPtr"}));
  for (uint8_t* block : blocks) Ok(aclrtFree(block));

  uint8_t* alone = Device(kSize);
  Ok(aclrtMemset(alone, 8 * kSize, 0, 8 * kSize));
  Ok(aclrtFree(alone));
}

TEST(MemoryLarge, BlocksFreedBehindABlockedStreamAreKeptCompactly) {
  constexpr size_t kSize = 512;
  const OwnedStream stream;
  Gate gate(stream);
  std::vector<uint8_t*> blocks(50000);
  for (uint8_t*& block : blocks) Ok(aclrtFree(block = Device(kSize)));
  EXPECT_EQ(std::set(blocks.begin(), blocks.end()).size(), blocks.size());
  EXPECT_LT(PageBytesUnder(blocks), 3 * kSize * blocks.size());

  gate.Open();
  Ok(aclrtSynchronizeStream(stream));
  uint8_t* afterwards = Device(kSize);
  Ok(aclrtMemset(afterwards, 8 * kSize, 0, 8 * kSize));
  Ok(aclrtFree(afterwards));
}

TEST(Memory, IsReusedThoughLaterWorkIsStillQueued) {
  constexpr size_t kSize = 55555;
  aclInit(nullptr);
  Ok(aclFinalize());  // empties the cache
  const OwnedStream stream;
  uint8_t* first = Device(kSize);
  Ok(aclrtFree(first));
  const Gate gate(stream);
  uint8_t* second = Device(kSize);
  EXPECT_EQ(second, first);
  Ok(aclrtFree(second));
}

TEST(Copy, AndFillStopAtTheEndOfTheSlack) {
  constexpr size_t kSize = 1024;
  constexpr size_t kOffset = 100;
  constexpr size_t kMost = 8 * kSize - kOffset;
  const OwnedStream stream;
  std::vector<uint8_t> own(kMost + 1, 2);
  for (const bool pinned : {false, true}) {
    uint8_t* block = pinned ? Pinned(kSize) : Device(kSize);
    uint8_t* at = block + kOffset;
    const auto transfers = [&](size_t count) {
      const auto expect = [&](int status, const std::string& argument) {
        const std::string text = argument + " must lie in its allocation of 1024 bytes, got bytes [100, 8193)";
        EXPECT_TRUE(count == kMost ? Succeeds(status) : FailsWith(status, ACL_ERROR_RT_PARAM_INVALID, {text}));
      };
      expect(aclrtMemset(at, count, 1, count), "devPtr");
      expect(aclrtMemsetAsync(at, count, 1, count, stream), "devPtr");
      expect(aclrtMemcpyAsync(at, count, own.data(), count, ACL_MEMCPY_DEFAULT, stream), "dst");
      expect(aclrtMemcpyAsync(own.data(), count, at, count, ACL_MEMCPY_DEFAULT, stream), "src");
      expect(aclrtMemcpy(at, count, own.data(), count, ACL_MEMCPY_DEFAULT), "dst");
      expect(aclrtMemcpy(own.data(), count, at, count, ACL_MEMCPY_DEFAULT), "src");
    };
    std::memset(at, 0, kMost);
    transfers(kMost + 1);
    Ok(aclmdlRIDestroy(Captured(stream, [&] { transfers(kMost + 1); })));
    EXPECT_TRUE(AllAre(at, kMost, 0));
    transfers(kMost);
    EXPECT_TRUE(AllAre(at, kMost, 2));
    Ok(pinned ? aclrtFreeHost(block) : aclrtFree(block));
  }
}

TEST(Copy, ReadsAllBeforeItWritesHoweverItRuns) {
  const ScopedSetting threads("FOOTHILL_NUM_THREADS", "4");
  const OwnedStream stream;
  for (const size_t size : {size_t{1000}, 3 * kMiB + 5}) {
    std::vector<uint8_t> before(2 * size);
    for (size_t i = 0; i < before.size(); ++i) before[i] = static_cast<uint8_t>(i % 251);
    uint8_t* device = Device(before.size());
    for (const auto& [to, from] : {std::pair<size_t, size_t>{1, 0}, {0, 1}, {size / 2, 0}, {0, size - 1}}) {
      std::vector<uint8_t> expected = before;
      std::memcpy(&expected[to], &before[from], size);
      const auto expect = [&](const auto& copy) {
        std::memcpy(device, before.data(), before.size());
        copy();
        Ok(aclrtSynchronizeStream(stream));
        EXPECT_EQ(std::memcmp(device, expected.data(), expected.size()), 0) << size << " from " << from << " to " << to;
      };
      const auto queue = [&] {
        Ok(aclrtMemcpyAsync(device + to, size, device + from, size, ACL_MEMCPY_DEVICE_TO_DEVICE, stream));
      };
      aclmdlRI graph = Captured(stream, queue);
      expect([&] { Ok(aclrtMemcpy(device + to, size, device + from, size, ACL_MEMCPY_DEVICE_TO_DEVICE)); });
      expect(queue);
      expect([&] { Ok(aclmdlRIExecuteAsync(graph, stream)); });
      Ok(aclmdlRIDestroy(graph));
    }
    Ok(aclrtFree(device));
  }
}

TEST(Copy, MovesExactlyItsBytesEvenWhenTheyOverlap) {
  for (const size_t size : {size_t{1}, 2 * kMiB + 3}) {
    std::vector<uint8_t> source(size);
    for (size_t i = 0; i < size; ++i) source[i] = static_cast<uint8_t>(i % 251 + 1);
    uint8_t* device = Device(size + 2);
    Ok(aclrtMemset(device, size + 2, 0, size + 2));
    Ok(aclrtMemcpy(device, size, source.data(), size, ACL_MEMCPY_HOST_TO_DEVICE));
    Ok(aclrtMemcpy(device + 1, size, device, size, ACL_MEMCPY_DEVICE_TO_DEVICE));
    EXPECT_EQ(std::memcmp(device + 1, source.data(), size), 0);
    EXPECT_EQ(device[size + 1], 0);
    Ok(aclrtFree(device));
  }
}

TEST(Copy, ReachesAPeer) {
  const ScopedSetting setting("FOOTHILL_DEVICES", "2");
  Ok(aclrtSetDevice(1));
  uint8_t* remote = Device(8);
  Ok(aclrtSetDevice(0));
  uint8_t* local = Device(8);
  for (const int32_t peer : {0, 1, 1}) {
    int32_t reachable = 0;
    Ok(aclrtDeviceCanAccessPeer(&reachable, 0, peer));
    EXPECT_EQ(reachable, 1);
    Ok(aclrtDeviceEnablePeerAccess(peer, 0));
  }
  Ok(aclrtMemset(local, 8, 6, 8));
  Ok(aclrtMemcpy(remote, 8, local, 8, ACL_MEMCPY_DEVICE_TO_DEVICE));
  EXPECT_TRUE(AllAre(remote, 8, 6));
  Ok(aclrtDeviceDisablePeerAccess(1));

  int32_t reachable = 0;
  EXPECT_TRUE(FailsWith(aclrtDeviceCanAccessPeer(&reachable, 0, 2), ACL_ERROR_RT_INVALID_DEVICEID, {"peerDeviceId"}));
  EXPECT_TRUE(FailsWith(aclrtDeviceEnablePeerAccess(1, 4), ACL_ERROR_INVALID_PARAM, {"flags", "got 4"}));
  EXPECT_TRUE(FailsWith(aclrtDeviceDisablePeerAccess(-1), ACL_ERROR_RT_INVALID_DEVICEID, {"got -1"}));
  Ok(aclrtFree(local));
  Ok(aclrtFree(remote));
}

TEST(Copy, RefusesBadArgumentsAndChangesNothing) {
  uint32_t to = 1;
  const uint32_t from = 2;
  constexpr aclrtMemcpyKind kKind = ACL_MEMCPY_HOST_TO_HOST;
  EXPECT_TRUE(FailsWith(aclrtMemcpy(&to, 3, &from, 4, kKind), ACL_ERROR_INVALID_PARAM, {"destMax (3)", "got 4"}));
  EXPECT_TRUE(FailsWith(aclrtMemcpyAsync(&to, 4, nullptr, 4, kKind, nullptr), ACL_ERROR_INVALID_PARAM, {"src"}));
  EXPECT_TRUE(FailsWith(aclrtMemset(&to, 3, 0, 4), ACL_ERROR_INVALID_PARAM, {"maxCount"}));
  EXPECT_TRUE(FailsWith(aclrtMemset(&to, SIZE_MAX, 0, SIZE_MAX), ACL_ERROR_INVALID_PARAM, {"count"}));
  Ok(aclrtMemcpyAsync(nullptr, 0, nullptr, 0, kKind, nullptr));
  EXPECT_EQ(to, 1U);
}

TEST(Copy, IsAsynchronousWithPinnedMemory) {
  const OwnedStream stream;
  uint8_t* host = Pinned(16);
  uint8_t* device = Device(8);
  std::memset(host, 0, 16);
  Gate gate(stream);
  Ok(aclrtMemcpyAsync(device, 8, host, 8, ACL_MEMCPY_HOST_TO_DEVICE, stream));
  Ok(aclrtMemcpyAsync(host + 8, 8, device, 8, ACL_MEMCPY_DEVICE_TO_HOST, stream));
  std::memset(host, 9, 8);
  gate.Open();
  Ok(aclrtSynchronizeStream(stream));
  EXPECT_TRUE(AllAre(host, 16, 9));
  Ok(aclrtFreeHost(host));
  Ok(aclrtFree(device));
}

TEST(Copy, IsOrderedAndCompleteOnReturnWithPageableMemory) {
  const OwnedStream stream;
  for (const size_t size : {size_t{8}, 2 * kMiB}) {
    std::vector<uint8_t> host(size, 3);
    uint8_t* device = Device(size);
    LaunchOnHost(stream, [] { std::this_thread::sleep_for(std::chrono::milliseconds(2)); });
    Ok(aclrtMemcpyAsync(device, size, host.data(), size, ACL_MEMCPY_HOST_TO_DEVICE, stream));
    EXPECT_TRUE(AllAre(device, size, 3));
    LaunchOnHost(stream, [&] { std::memset(device, 4, size); });
    Ok(aclrtMemcpyAsync(host.data(), size, device, size, ACL_MEMCPY_DEVICE_TO_HOST, stream));
    EXPECT_TRUE(AllAre(host.data(), size, 4));
    Ok(aclrtFree(device));
  }
}

}  // namespace
}  // namespace foothill::testing
