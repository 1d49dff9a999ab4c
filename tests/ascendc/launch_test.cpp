// Launches, the cores of each mix, and how blocks wait for each other.
#include <atomic>

#include "tests/ascendc/harness.h"
#include "tests/support/scoped_setting.h"
#include "tests/support/streams.h"
#include "tikicpulib.h"

namespace foothill::testing {
namespace {

using namespace AscendC;

struct Scale {
  int32_t factor;
};

__global__ __aicore__ void WriteScaled(GM_ADDR out, GM_ADDR tiling, int64_t offset) {
  REGISTER_TILING_DEFAULT(Scale);
  GET_TILING_DATA(scale, tiling);
  GlobalTensor<int32_t> tensor;
  tensor.SetGlobalBuffer(reinterpret_cast<__gm__ int32_t*>(out));
  tensor.SetValue(GetBlockIdx(), GetBlockIdx() * scale.factor + offset);
}

template <class T, int Factor = 1>
__global__ __aicore__ void Increment(__gm__ T* value) {
  *value += Factor;
}

/// Counts the cores: cube ones, vector ones, and the sum of the latter's indices.
template <KernelMetaType Type>
__global__ __aicore__ void Census(int32_t* counts) {
  KERNEL_TASK_TYPE_DEFAULT(Type);
  ++std::atomic_ref(counts[g_coreType == AIC ? 0 : 1]);
  if ASCEND_IS_AIV {
    std::atomic_ref(counts[2]) += GetBlockIdx();
    EXPECT_EQ(GetBlockIdx(), get_block_idx() * GetTaskRatio() + GetSubBlockIdx());
  }
  EXPECT_EQ(GetBlockNum(), 3);
}

TEST(KernelLaunch, CopiesAndConvertsItsArgumentsAndRunsInStreamOrder) {
  const OwnedStream stream;
  const Global<int32_t> out(4);
  const Global<int32_t> tiling(std::vector{10});
  Gate gate(stream);
  for (int offset = 1; offset <= 2; ++offset) {
    const void* constant = tiling.data();
    Ok(FOOTHILL_KERNEL(WriteScaled)(4, nullptr, stream)(static_cast<void*>(out.data()), constant, offset));
  }
  Ok(FOOTHILL_KERNEL(Increment)(1, 0, stream)(out.data()));
  Ok(FOOTHILL_KERNEL(Increment<int32_t, 100>)(1, nullptr, stream)(out.data() + 3));
  EXPECT_EQ(out.values(), std::vector<int32_t>(4));
  gate.Open();
  Ok(aclrtSynchronizeStream(stream));
  EXPECT_EQ(out.values(), (std::vector{3, 12, 22, 132}));
}

TEST(KernelLaunch, KeepsMemoryThatIsFreedWhileItIsQueued) {
  const OwnedStream stream;
  const Global<int32_t> out(2);
  Gate gate(stream);
  Ok(FOOTHILL_KERNEL(WriteScaled)(2, nullptr, stream)(out.data(), Global<int32_t>(std::vector{7}).data(), 0));
  gate.Open();
  Ok(aclrtSynchronizeStream(stream));
  EXPECT_EQ(out.values(), (std::vector{0, 7}));
}

TEST(KernelLaunch, ReplaysFromAGraph) {
  const OwnedStream stream;
  const Global<int32_t> value(1);
  aclmdlRI graph = nullptr;
  Ok(aclmdlRICaptureBegin(stream, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL));
  Ok(FOOTHILL_KERNEL(Increment)(1, nullptr, stream)(value.data()));
  Ok(aclmdlRICaptureEnd(stream, &graph));
  for (int i = 0; i < 3; ++i) Ok(aclmdlRIExecuteAsync(graph, stream));
  Ok(aclrtSynchronizeStream(stream));
  Ok(aclmdlRIDestroy(graph));
  EXPECT_EQ(value.values()[0], 3);
}

TEST(KernelLaunch, TakesItsCoresFromTheKernel) {
  const auto census = [](auto kernel) {
    const Global<int32_t> counts(3);
    kernel.Run(3, counts.data());
    return counts.values();
  };
  EXPECT_EQ(census(FOOTHILL_KERNEL(Census<KERNEL_TYPE_AIV_ONLY>)), (std::vector{0, 3, 3}));
  EXPECT_EQ(census(FOOTHILL_KERNEL(Census<KERNEL_TYPE_AIC_ONLY>)), (std::vector{3, 0, 0}));
  EXPECT_EQ(census(FOOTHILL_KERNEL(Census<KERNEL_TYPE_MIX_AIC_1_1>)), (std::vector{3, 3, 3}));
  EXPECT_EQ(census(FOOTHILL_KERNEL(Census<KERNEL_TYPE_MIX_AIC_1_2>)), (std::vector{3, 6, 15}));

  const Outcome undecided = RunKernel(1, [] {
    KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIC_ONLY);
    KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIV_ONLY);
  });
  EXPECT_TRUE(Faults(undecided, {"launch_test.cpp:", "must declare one type"}));
}

TEST(KernelLaunch, TakesFromOneTo65535Blocks) {
  std::atomic<int> runs = 0;
  EXPECT_TRUE(IsClean(RunKernel(65535, [&] { ++runs; })));
  EXPECT_EQ(runs, 65535);
  for (const int blocks : {0, 65536})
    EXPECT_TRUE(Faults(RunKernel(blocks, [] {}), {"kernel probe", "from 1 to 65535"}));
}

TEST(KernelLaunch, CpuFormRunsAtOnceInTheChosenMode) {
  auto* out = static_cast<int32_t*>(GmAlloc(4 * sizeof(int32_t)));
  Scale on_the_host{5};
  SetKernelMode(KernelMode::AIV_MODE);
  Ok(ICPU_RUN_KF(WriteScaled, 4, out, &on_the_host, 1));
  EXPECT_EQ(std::vector(out, out + 4), (std::vector{1, 6, 11, 16}));

  SetKernelMode(KernelMode::MIX_MODE);  // twice the vector cores
  EXPECT_TRUE(FailsWith(ICPU_RUN_KF(WriteScaled, 4, out, &on_the_host, 1), ACL_ERROR_RT_VECTOR_CORE_EXCEPTION,
                        {"kernel WriteScaled: vector block ", "allocation of 16 bytes"}));
  GmFree(out);
}

TEST(KernelLaunch, PrintsDeviceTypes) {
  ::testing::internal::CaptureStdout();
  const Outcome outcome = RunKernel(1, [] {
    half value = 1.5;
    value *= 3;
    printf("%d %.2f %.1f\n", 7, value, bfloat16_t(-value));
  });
  EXPECT_EQ(::testing::internal::GetCapturedStdout(), "7 4.50 -4.5\n");
  EXPECT_TRUE(IsClean(outcome));
}

/// Takes the number of threads.
class Waiting : public ::testing::TestWithParam<const char*> {
 protected:
  static constexpr int kBlocks = 40;

  /// Each block waits for the one after it, which starts later, then passes on a larger number.
  void ExpectRelay(const std::function<int32_t(const GlobalTensor<int32_t>&)>& read) {
    const Global<int32_t> slots(size_t{8} * kBlocks);
    EXPECT_TRUE(IsClean(RunKernel(kBlocks, [&] {
      const auto mine = slots.tensor()[8 * GetBlockIdx()];
      int32_t seen = 0;
      while (GetBlockIdx() + 1 < kBlocks && seen == 0) seen = read(mine[8]);
      mine.SetValue(0, seen + 1);
    })));
    EXPECT_EQ(slots.values()[0], kBlocks);
  }

  const ScopedSetting threads_{"FOOTHILL_NUM_THREADS", GetParam()};
};

TEST_P(Waiting, PollingLetsOtherBlocksRun) {
  ExpectRelay([](const auto& slot) { return slot.GetValue(0); });
  ExpectRelay([](const auto& slot) {
    const LocalTensor<int32_t> local(TPosition::VECCALC, 0, 8);
    DataCopy(local, slot, 8);
    return local.GetValue(0);
  });
  ExpectRelay([](const auto& slot) {
    dcci(slot.GetPhyAddr(), SINGLE_CACHE_LINE);
    return *static_cast<volatile int32_t*>(slot.GetPhyAddr());
  });
}

TEST_P(Waiting, AFaultEndsThoseWhoPoll) {
  const Global<int32_t> never(1);
  const Outcome outcome = RunKernel(4, [&] {
    if (GetBlockIdx() == 3) Trap();
    while (never.tensor().GetValue(0) == 0) {
    }
  });
  EXPECT_TRUE(Faults(outcome, {"block 3, ", "Trap"}));
}

TEST_P(Waiting, SyncAllOrdersTheVectorCoresOfAMix) {
  for (const bool soft : {false, true}) {
    const Global<int32_t> workspace(size_t{8} * kBlocks);
    const Global<int32_t> values(kBlocks);
    const auto body = [&] {
      TPipe pipe;
      const auto scratch = Local<int32_t>(pipe, 8 * kBlocks);
      const auto meet = [&] { soft ? SyncAll(workspace.tensor(), scratch) : SyncAll(); };
      for (int round = 0; round < 3; ++round) {  // every core adds to its neighbour's value, and then to the next's
        const int64_t index = (GetBlockIdx() + round) % kBlocks;
        if ASCEND_IS_AIV
          values.tensor().SetValue(index, 2 * values.tensor().GetValue(index) + round);
        meet();
      }
    };
    EXPECT_TRUE(IsClean(RunKernel(kBlocks / 2, body, KERNEL_TYPE_MIX_AIC_1_2)));
    EXPECT_EQ(values.values(), std::vector<int32_t>(kBlocks, 4));
  }
}

TEST_P(Waiting, BarrierThatNotAllReachNamesItsLine) {
  const int line = __LINE__ + 2;
  const Outcome outcome = RunKernel(4, [] {
    if (GetBlockIdx() != 0) SyncAll();
  });
  EXPECT_TRUE(Faults(outcome, {"kernel probe: ", "3 waited at hard barrier 1 at ",
                               "launch_test.cpp:" + std::to_string(line) + " (first: block 1)", "1 returned"}));
  EXPECT_TRUE(
      Faults(RunKernel(kBlocks + 1, [] { SyncAll(); }), {"launch_test.cpp:", "SyncAll: ", "at most 40 blocks"}));
}

TEST_P(Waiting, IBWaitTakesWhatIBSetHandsOver) {
  const Global<int32_t> flags(size_t{8} * 2);
  const Global<int32_t> values(4);
  const auto exchange = [&](int sets) {
    return RunKernel(2, [&] {
      const LocalTensor<int32_t> scratch(TPosition::VECCALC, 0, 8);
      for (int i = 0; i < (GetBlockIdx() == 1 ? sets : 3); ++i) {
        if (GetBlockIdx() == 1) {
          values.tensor().SetValue(i, i + 1);
          IBSet(flags.tensor(), scratch, 1, 0);
        } else {
          IBWait(flags.tensor(), scratch, 1, 0);
          values.tensor()(3) += values.tensor().GetValue(i);
        }
      }
    });
  };
  EXPECT_TRUE(IsClean(exchange(3)));
  EXPECT_EQ(values.values()[3], 6);
  EXPECT_TRUE(Faults(exchange(2), {"1 waited at IBWait for block 1 at ", "launch_test.cpp:"}));
}

INSTANTIATE_TEST_SUITE_P(Threads, Waiting, ::testing::Values("1", "4"));

}  // namespace
}  // namespace foothill::testing
