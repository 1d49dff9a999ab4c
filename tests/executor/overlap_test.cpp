// Arguments that share memory, in the forms that clients meet.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <memory>
#include <numeric>
#include <vector>

#include "aclnnop/aclnn_add.h"
#include "aclnnop/aclnn_add_rms_norm.h"
#include "aclnnop/aclnn_copy.h"
#include "aclnnop/aclnn_foreach_sqrt.h"
#include "aclnnop/aclnn_mm.h"
#include "aclnnop/aclnn_precision_compare.h"
#include "foothill/testing/descriptors.h"
#include "tests/support/status.h"
#include "tests/support/streams.h"

namespace foothill::testing {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

constexpr int64_t kSide = 300;

Tensor Counting(const Dims& shape) {
  std::vector<float> values(std::reduce(shape.begin(), shape.end(), int64_t{1}, std::multiplies()));
  std::iota(values.begin(), values.end(), 0.0F);
  return {shape, values};
}

/// Counting({kSide, kSide}) plus its transpose, times `factor`.
std::vector<float> Symmetric(float factor) {
  std::vector<float> sums;
  for (int64_t row = 0; row < kSide; ++row) {
    for (int64_t column = 0; column < kSide; ++column) sums.push_back(factor * (kSide + 1) * (row + column));
  }
  return sums;
}

TEST(Overlap, AMatrixAddsItsOwnTranspose) {
  const Tensor x = Counting({kSide, kSide});
  EXPECT_EQ(RunOperator(aclnnInplaceAddGetWorkspaceSize, aclnnInplaceAdd, x, x.Transposed(0, 1), Scalar(1.0F)), 0);
  EXPECT_EQ(x.ToHost<float>(), Symmetric(1));
}

TEST(Overlap, AProductReplacesItsFactor) {
  const Tensor x({kSide, kSide}, std::vector<float>(kSide * kSide, 2));
  RunOperator(aclnnMmGetWorkspaceSize, aclnnMm, x, x, x, int8_t{0});
  EXPECT_THAT(x.ToHost<float>(), Each(4 * kSide));
}

TEST(Overlap, ARowIsAddedToEveryRowOfItsMatrix) {
  const Tensor x({kSide, kSide}, std::vector<float>(kSide * kSide, 1));
  RunOperator(aclnnInplaceAddGetWorkspaceSize, aclnnInplaceAdd, x, x.View({kSide}, {1}), Scalar(1.0F));
  EXPECT_THAT(x.ToHost<float>(), Each(2));
}

TEST(Overlap, ACopyShiftsEveryOtherElementAndLeavesTheGaps) {
  const Tensor x = Counting({8});
  RunOperator(aclnnInplaceCopyGetWorkspaceSize, aclnnInplaceCopy, x.View({3}, {2}, 2), x.View({3}, {2}));
  EXPECT_THAT(x.ToHost<float>(), ElementsAre(0, 1, 0, 3, 2, 5, 4, 7));
}

TEST(Overlap, MembersOfListsChangePlaces) {
  constexpr int64_t kMembers = 2000;
  const Tensor x = Counting({kMembers});
  const auto list = [&](int64_t shift) {
    std::vector<const aclTensor*> members(kMembers);
    for (int64_t i = 0; i < kMembers; ++i)
      members[i] = aclCreateTensor(nullptr, 0, ACL_FLOAT, nullptr, (i + shift) % kMembers, ACL_FORMAT_ND, nullptr, 0,
                                   x.storage());
    return std::shared_ptr<aclTensorList>(aclCreateTensorList(members.data(), kMembers), aclDestroyTensorList);
  };
  RunOperator(aclnnForeachSqrtGetWorkspaceSize, aclnnForeachSqrt, list(0).get(), list(1).get());
  std::vector<float> expected(kMembers);
  for (int64_t i = 0; i < kMembers; ++i) expected[(i + 1) % kMembers] = std::sqrt(static_cast<float>(i));
  EXPECT_EQ(x.ToHost<float>(), expected);
}

TEST(Overlap, TheFirstOfTwoOutputsKeepsTheirBytes) {
  const Tensor x({1, 2}, std::vector<float>{3, -3});
  RunOperator(aclnnAddRmsNormGetWorkspaceSize, aclnnAddRmsNorm, x, x, Tensor({2}, std::vector<float>{1, 1}), 0.0, x,
              Tensor(ACL_FLOAT, {1}), x);
  EXPECT_THAT(x.ToHost<float>(), ElementsAre(1, -1));
}

TEST(Overlap, AWorkspaceOnAnInputIsLeftAlone) {
  const Tensor x = Counting({kSide, kSide});
  const Tensor view = x.View({100, 100}, {1, kSide});
  const Tensor verdict({}, std::vector<uint32_t>{7});
  uint64_t size = 0;
  aclOpExecutor* executor = nullptr;
  const Tensor golden = view.To(ACL_FLOAT);
  Ok(aclnnPrecisionCompareGetWorkspaceSize(golden, view, verdict, &size, &executor));
  ASSERT_GT(size, 0);
  Ok(aclnnPrecisionCompare(x.storage(), size, executor, nullptr));
  Ok(aclrtSynchronizeStream(nullptr));
  EXPECT_THAT(verdict.ToHost<uint32_t>(), ElementsAre(0));
  EXPECT_EQ(x.ToHost<float>(), Counting({kSide, kSide}).ToHost<float>());
}

TEST(Overlap, IsJudgedAtEachLaunchAndKeptByAGraph) {
  const Tensor x = Counting({kSide, kSide});
  const Tensor other = Tensor(ACL_FLOAT, {kSide, kSide}).Transposed(0, 1);
  uint64_t size = 0;
  aclOpExecutor* executor = nullptr;
  Ok(aclnnInplaceAddGetWorkspaceSize(x, other, Scalar(1.0F), &size, &executor));
  Ok(aclSetAclOpExecutorRepeatable(executor));
  const OwnedStream stream;
  Ok(aclnnInplaceAdd(nullptr, 0, executor, stream));

  Ok(aclSetInputTensorAddr(executor, 1, other, x.storage()));
  aclmdlRI graph = nullptr;
  Ok(aclmdlRICaptureBegin(stream, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL));
  Ok(aclnnInplaceAdd(nullptr, 0, executor, stream));
  Ok(aclmdlRICaptureEnd(stream, &graph));
  Ok(aclDestroyAclOpExecutor(executor));
  for (int replay = 0; replay < 2; ++replay) Ok(aclmdlRIExecuteAsync(graph, stream));
  Ok(aclrtSynchronizeStream(stream));
  Ok(aclmdlRIDestroy(graph));
  EXPECT_EQ(x.ToHost<float>(), Symmetric(2));
}

TEST(Overlap, AnOutputMayInterleaveItsAxesButNotRepeatAnElement) {
  const Tensor x(ACL_FLOAT, {16});
  const auto fill = [&](const Dims& strides) {
    RunOperator(aclnnInplaceCopyGetWorkspaceSize, aclnnInplaceCopy, x.View({3, 3}, strides), Counting({3, 3}));
  };
  fill({3, 2});
  EXPECT_THAT(x.View({3, 3}, {3, 2}).ToHost<float>(), ElementsAre(0, 1, 2, 3, 4, 5, 6, 7, 8));
  for (const Dims& strides : {Dims{0, 1}, Dims{1, 1}, Dims{2, 1}, Dims{4, 2}}) {
    EXPECT_THAT([&] { fill(strides); },
                ThrowsMessage<Error>(HasSubstr("selfRef must not have elements that overlap each other")));
  }
}

}  // namespace
}  // namespace foothill::testing
