// foothill/testing.h itself.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "aclnnop/aclnn_add.h"
#include "foothill/testing.h"

namespace foothill::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::ThrowsMessage;

TEST(TestingHeader, ViewsShareMemoryAndKeepItAlive) {
  const Tensor column = Tensor({2, 2}, std::vector<int32_t>{1, 2, 3, 4}).View({2}, {2}, 1);
  EXPECT_THAT(column.ToHost<int32_t>(), ElementsAre(2, 4));
  EXPECT_THAT(Tensor({2}, std::vector{true, false}).ToHost<bool>(), ElementsAre(true, false));
}

TEST(TestingHeader, MistakesAreThrownWithTheirCause) {
  const Tensor pair(ACL_FLOAT, {2});
  EXPECT_THAT([] { Tensor({3}, std::vector<float>{1}); }, ThrowsMessage<Error>(HasSubstr("3 elements, got 1")));
  EXPECT_THAT([&] { pair.View({2}, {2}); }, ThrowsMessage<Error>(HasSubstr("within 8 bytes")));
  EXPECT_THAT([&] { RunOperator(aclnnAddGetWorkspaceSize, aclnnAdd, pair, nullptr, Scalar(1), pair); },
              ThrowsMessage<Error>(HasSubstr("aclnnAdd: other must not be null")));
}

TEST(TestingHeader, UnequalIntegersNeverMatch) {
  constexpr int64_t kLimit = int64_t{1} << 53;
  const auto single = [](int64_t value) { return Tensor({1}, std::vector{value}); };
  EXPECT_THAT(single(kLimit - 1), IsClose(single(kLimit - 1)));
  EXPECT_THAT(single(kLimit - 1), Not(IsClose(single(kLimit - 2))));
  EXPECT_THAT([&] { Compare(single(-kLimit), single(-kLimit - 1), 0, 0); },
              ThrowsMessage<Error>(HasSubstr("below 2^53")));
}

TEST(TestingHeader, TheMatcherExplainsAMismatch) {
  const Tensor golden({3}, std::vector<float>{1, 2, 4});
  const Tensor actual({3}, std::vector<float>{1, 2.5, 4});
  EXPECT_THAT(actual, IsClose(golden, 0.25));
  EXPECT_THAT(actual.To(ACL_BF16), IsClose(golden, 0, 0.5));
  EXPECT_THAT(golden.View({1, 3}, {3, 1}), Not(IsClose(golden)));
  ::testing::StringMatchResultListener explanation;
  EXPECT_FALSE(::testing::ExplainMatchResult(IsClose(golden, 0.1), actual, &explanation));
  EXPECT_THAT(explanation.str(), HasSubstr("1 pairs differ (the first at index 1"));
  EXPECT_THAT(explanation.str(), HasSubstr("the first is 2.5 for 2"));
}

}  // namespace
}  // namespace foothill::testing
