// However a kernel fails, the stream does and the host lives.
#undef NDEBUG
#include <sanitizer/lsan_interface.h>

#include <atomic>
#include <memory>
#include <stdexcept>

#include "tests/ascendc/harness.h"
#include "tests/support/scoped_setting.h"

// After the kernel headers, which it must not undo.
#include <cassert>

namespace foothill::testing {
namespace {

using namespace AscendC;

template <class Action>
class AtScopeEnd {
 public:
  explicit AtScopeEnd(Action action) : action_(action) {}
  ~AtScopeEnd() { action_(); }

 private:
  Action action_;
};

void BreakARule() { LocalTensor<float>().GetValue(0); }

/// Takes the number of threads.
class Stopping : public ::testing::TestWithParam<const char*> {
 protected:
  void TearDown() override {
    EXPECT_TRUE(IsClean(RunKernel(4, [] { SyncAll(); })));
  }

  const ScopedSetting threads_{"FOOTHILL_NUM_THREADS", GetParam()};
};

TEST_P(Stopping, ARuleBrokenInADestructorOrNoexceptFunctionFailsTheStream) {
  const Outcome outcome = RunKernel(3, [] { const AtScopeEnd end(BreakARule); });
  EXPECT_EQ(outcome.status, ACL_ERROR_RT_VECTOR_CORE_EXCEPTION);
  EXPECT_TRUE(Faults(outcome, {"stopping_test.cpp:", "must have memory"}));
  EXPECT_TRUE(Faults(RunKernel(3, []() noexcept { BreakARule(); }), {"must have memory"}));
  EXPECT_TRUE(Faults(RunKernel(3, []() noexcept { Trap(); }), {"Trap: reached"}));
}

TEST_P(Stopping, NothingOfTheKernelRunsAfterAFault) {
  std::atomic<bool> went_on = false;
  const Outcome outcome = RunKernel(3, [&] {
    const AtScopeEnd end([&] {
      went_on = true;
      BreakARule();
    });
    try {
      Trap();
    } catch (...) {
      went_on = true;
    }
  });
  EXPECT_TRUE(Faults(outcome, {"Trap: reached"}));
  EXPECT_FALSE(went_on);
}

TEST_P(Stopping, AFaultEndsThoseWhoWaitInADestructor) {
  const Global<int32_t> never(1);
  const auto fail_while = [](const auto& wait) {
    return RunKernel(4, [&] {
      const AtScopeEnd end(wait);
      if (GetBlockIdx() == 3) Trap();
    });
  };
  EXPECT_TRUE(Faults(fail_while([] { SyncAll(); }), {"block 3, ", "Trap"}));
  EXPECT_TRUE(Faults(fail_while([&] {
                       while (never.tensor().GetValue(0) == 0) {
                       }
                     }),
                     {"block 3, ", "Trap"}));
}

TEST_P(Stopping, ADeadlockInANoexceptFunctionFailsTheStream) {
  const Outcome outcome = RunKernel(4, []() noexcept {
    if (GetBlockIdx() != 0) SyncAll();
  });
  EXPECT_EQ(outcome.status, ACL_ERROR_RT_AICORE_TIMEOUT);
  EXPECT_TRUE(Faults(outcome, {"3 waited at hard barrier 1"}));
}

TEST_P(Stopping, ANoexceptKernelDeclaresItsCores) {
  std::atomic<int> cores = 0;
  EXPECT_TRUE(IsClean(RunKernel(2, [&]() noexcept {
    const AtScopeEnd end([&] { ++cores; });
    KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIC_1_2);
  })));
  EXPECT_EQ(cores, 6);
}

TEST_P(Stopping, AKernelsOwnExceptionFailsTheStream) {
  const Outcome outcome = RunKernel(4, [] {
    const AtScopeEnd end([] { SyncAll(); });
    if (GetBlockIdx() == 2) throw std::runtime_error("my own");
  });
  EXPECT_EQ(outcome.status, ACL_ERROR_RT_VECTOR_CORE_EXCEPTION);
  EXPECT_TRUE(Faults(outcome, {"kernel probe: block 2: uncaught exception: my own"}));
}

/// An exception that is in flight when its core stops is never freed.
struct Abandoned : std::exception {
#if defined(__SANITIZE_ADDRESS__)
  Abandoned() { __lsan_ignore_object(this); }
#endif
};

TEST_P(Stopping, ARuleBrokenDuringUnwindingFailsTheStream) {
  const Outcome outcome = RunKernel(1, [] {
    const AtScopeEnd end(BreakARule);
    throw Abandoned();
  });
  EXPECT_TRUE(Faults(outcome, {"must have memory"}));
  EXPECT_EQ(std::uncaught_exceptions(), 0);
}

TEST_P(Stopping, AnAssertionFailsTheStream) {
  const int line = __LINE__ + 1;
  const Outcome outcome = RunKernel(4, [] { assert(GetBlockIdx() != 2); });
  EXPECT_TRUE(Faults(outcome, {"block 2, ", "stopping_test.cpp:" + std::to_string(line) +
                                                ": assert: GetBlockIdx() != 2 must be true"}));

  ::testing::internal::CaptureStdout();
  const Outcome formatted = RunKernel(4, [] {
    ascendc_assert(GetBlockNum() == 4);
    ascendc_assert(GetBlockIdx() != 1, "%.1f is too much\n", half(2.5));
  });
  EXPECT_EQ(::testing::internal::GetCapturedStdout(), "2.5 is too much\n");
  EXPECT_TRUE(Faults(formatted, {"block 1, ", "stopping_test.cpp:", "ascendc_assert"}));
}

TEST_P(Stopping, APipeMayOutliveItsKernel) {
  std::unique_ptr<TPipe> pipe;
  EXPECT_TRUE(IsClean(RunKernel(1, [&] { pipe = std::make_unique<TPipe>(); })));
  pipe.reset();
}

INSTANTIATE_TEST_SUITE_P(Threads, Stopping, ::testing::Values("1", "4"));

}  // namespace
}  // namespace foothill::testing
