// The target that the settings name is the one whose code runs. This is compiled with the kernels' options.
#include <gtest/gtest.h>

#include <algorithm>
#include <string_view>

#include "tests/support/scoped_setting.h"
#include "tests/support/simd_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tests/operators/simd_dispatch_test.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "op_kernel/simd/dispatch.h"

namespace foothill::testing::HWY_NAMESPACE {
namespace {

std::string_view CompiledFor() {
  if (HWY_TARGET == HWY_AVX3) return "avx512";
  return HWY_TARGET == HWY_AVX2 ? "avx2" : "baseline";
}

}  // namespace
}  // namespace foothill::testing::HWY_NAMESPACE

#if HWY_ONCE
namespace foothill::testing {
namespace {

constexpr auto kCompiledFor = FOOTHILL_DISPATCH(CompiledFor);

// A run's list of skipped tests shows the targets that it left out.
class SimdTarget : public ::testing::TestWithParam<const char*> {};

TEST_P(SimdTarget, RunsItsOwnCode) {
  const std::string_view target = GetParam();
  if (std::ranges::count(SimdTargets(), target) == 0) GTEST_SKIP() << "no test runs on " << target;
  const ScopedSetting simd("FOOTHILL_SIMD", GetParam());
  EXPECT_EQ(kCompiledFor(), target);
}

INSTANTIATE_TEST_SUITE_P(, SimdTarget, ::testing::Values("baseline", "avx2", "avx512"),
                         [](const auto& instance) { return instance.param; });

TEST(SimdTargets, AreReportedToRunExactlyWhenTheirCodeDoes) {
  for (const char* target : {"baseline", "avx2", "avx512"}) {
    const bool reported = SimdTargetRuns(target);
    const ScopedSetting simd("FOOTHILL_SIMD", target);
    EXPECT_EQ(reported, kCompiledFor() == target) << target;
  }
}

}  // namespace
}  // namespace foothill::testing
#endif
