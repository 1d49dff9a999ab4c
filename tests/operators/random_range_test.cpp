// Random values stay in their interval, whatever the dtype makes of them.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

#include "aclnnop/aclnn_normal_out.h"
#include "aclnnop/aclnn_random.h"
#include "aclnnop/aclnn_uniform.h"
#include "foothill/testing.h"
#include "tests/operators/named_call.h"

namespace foothill::testing {
namespace {

using ::testing::AllOf;
using ::testing::Ge;
using ::testing::Gt;
using ::testing::Lt;
using ::testing::Pair;

constexpr int64_t kDraws = 20'000;

std::pair<double, double> ExtremesOf(const Tensor& tensor) {
  const auto [least, most] = std::ranges::minmax(tensor.To(ACL_DOUBLE).ToHost<double>());
  return {least, most};
}

std::pair<double, double> RandomExtremes(aclDataType dtype, int64_t from, int64_t to) {
  const Tensor drawn(dtype, {kDraws});
  RunOperator(aclnnInplaceRandomGetWorkspaceSize, aclnnInplaceRandom, drawn, from, to, 1, 0);
  return ExtremesOf(drawn);
}

std::pair<double, double> UniformExtremes(aclDataType dtype, double from, double to) {
  const Tensor drawn(dtype, {kDraws});
  RunOperator(aclnnInplaceUniformGetWorkspaceSize, aclnnInplaceUniform, drawn, from, to, 1U, 0U);
  return ExtremesOf(drawn);
}

TEST(RandomRange, WholeNumbersAreRoundedIntoTheirInterval) {
  EXPECT_THAT(RandomExtremes(ACL_BF16, 0, 1000), Pair(0, 996));
  EXPECT_THAT(RandomExtremes(ACL_BF16, -999, -257), Pair(-996, -258));
  EXPECT_THAT(RandomExtremes(ACL_BF16, 0, 257), Pair(0, 256));
  EXPECT_THAT(RandomExtremes(ACL_FLOAT16, 4097, 4112), Pair(4100, 4108));
  for (const aclDataType dtype : {ACL_FLOAT, ACL_COMPLEX64})
    EXPECT_THAT(RandomExtremes(dtype, (1 << 25) + 1, (1 << 25) + 16), Pair(0x1p25 + 4, 0x1p25 + 12));
  EXPECT_THAT(RandomExtremes(ACL_DOUBLE, INT64_MAX - 3000, INT64_MAX), Pair(0x1p63 - 2048, 0x1p63 - 1024));
}

TEST(RandomRange, UniformFloatsAreRoundedIntoTheirInterval) {
  EXPECT_THAT(UniformExtremes(ACL_BF16, 0.7, 1), Pair(0.703125, 1 - 0x1p-8));
  EXPECT_THAT(UniformExtremes(ACL_FLOAT16, 1e-8, 0x1p-22), Pair(0x1p-24, 0x3p-24));
  EXPECT_THAT(UniformExtremes(ACL_FLOAT16, -0x1p-22, 0), Pair(-0x1p-22, -0x1p-24));
  EXPECT_THAT(UniformExtremes(ACL_FLOAT, 0x1p24 + 0.5, 0x1p24 + 8), Pair(0x1p24 + 2, 0x1p24 + 6));
  constexpr double kMost = std::numeric_limits<double>::max();
  EXPECT_THAT(UniformExtremes(ACL_DOUBLE, -kMost, kMost),
              Pair(AllOf(Ge(-kMost), Lt(-0.99 * kMost)), AllOf(Gt(0.99 * kMost), Lt(kMost))));
}

TEST(RandomRange, UniformIntegersReachBothEndsAndNoFurther) {
  EXPECT_THAT(UniformExtremes(ACL_INT8, -128, 128), Pair(-128, 127));
  EXPECT_THAT(UniformExtremes(ACL_INT32, -5, -2), Pair(-5, -3));
  EXPECT_THAT(UniformExtremes(ACL_UINT8, 2.5, 5.5), Pair(3, 5));
}

TEST(RandomRange, AnIntervalWithNoValueOfTheDtypeIsRefused) {
  const Argument drawn = InOut({2}, {}, {});
  ExpectRefusal("InplaceRandom", ACL_BF16, {drawn, 1001, 1004, 1, 0}, "that BFLOAT16 holds, got [1001, 1004)");
  ExpectRefusal("InplaceRandom", ACL_BOOL, {drawn, 0, 3, 1, 0}, "that BOOL holds");
  ExpectRefusal("InplaceUniform", ACL_BF16, {drawn, 256.5, 258, 1, 0}, "that BFLOAT16 holds");
  ExpectRefusal("InplaceUniform", ACL_INT32, {drawn, 0.25, 0.75, 1, 0}, "that INT32 holds");
  ExpectRefusal("InplaceUniform", ACL_UINT8, {drawn, 0, 257, 1, 0}, "that UINT8 holds");
  ExpectRefusal("InplaceUniform", ACL_INT64, {drawn, 0x1p63, 0x1p63 + 2048, 1, 0}, "that INT64 holds");
  ExpectRefusal("InplaceNormal", ACL_INT8, {drawn, 1000, 1, 1, 0}, "mean must be from -128 to 127");
  ExpectRefusal("Randperm", ACL_FLOAT16, {4096, 1, 0, Out({4096})}, "n must be small enough for FLOAT16");
}

TEST(RandomRange, ANormalValueOverflowsOnlyIfItIsBeyondTheRange) {
  const Tensor drawn(ACL_FLOAT, {kDraws});
  RunOperator(aclnnNormalFloatFloatGetWorkspaceSize, aclnnNormalFloatFloat, -3e38F, 2e38F, 1, 0, drawn);
  // 14 are expected, 3.2 deviations above the mean. The deviate alone overflows for 890.
  EXPECT_LT(std::ranges::count(drawn.ToHost<float>(), INFINITY), 60);
}

}  // namespace
}  // namespace foothill::testing
