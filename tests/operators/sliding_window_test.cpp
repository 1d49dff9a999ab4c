// What the records of convolution and pooling cannot express: format tags, sizes too large to allocate, bad indices.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <memory>
#include <vector>

#include "acl/acl.h"
#include "aclnnop/aclnn_convolution.h"
#include "aclnnop/aclnn_max_pool.h"
#include "aclnnop/aclnn_max_pool2d_with_indices.h"
#include "aclnnop/aclnn_max_pool2d_with_indices_backward.h"
#include "foothill/testing.h"

namespace foothill::testing {
namespace {

using ::testing::HasSubstr;

auto Describe(const Dims& shape, aclFormat format) {
  return std::unique_ptr<aclTensor, decltype(&aclDestroyTensor)>(
      aclCreateTensor(shape.data(), shape.size(), ACL_FLOAT, nullptr, 0, format, nullptr, 0, nullptr),
      aclDestroyTensor);
}

TEST(SlidingWindow, TakesChannelsFirstTagsAndNamesAChannelsLastOne) {
  const IntArray one{1};
  const IntArray zero{0};
  uint64_t size = 1;
  aclOpExecutor* executor = nullptr;
  const auto plan = [&](aclFormat format) {
    const auto image = Describe({1, 2, 2, 2}, format);
    return aclnnMaxPoolGetWorkspaceSize(image.get(), one, one, 0, zero, one, 0, image.get(), &size, &executor);
  };
  ASSERT_EQ(plan(ACL_FORMAT_NCHW), ACL_SUCCESS);
  EXPECT_EQ(size, 0);
  aclDestroyAclOpExecutor(executor);
  EXPECT_EQ(plan(ACL_FORMAT_NHWC), ACLNN_ERR_PARAM_INVALID);
  EXPECT_THAT(aclGetRecentErrMsg(), HasSubstr("self must have format ND, NCL, NCHW or NCDHW, got NHWC"));
}

TEST(SlidingWindow, RefusesATransposeWhoseOutputOverflows) {
  const auto input = Describe({1, 1, int64_t{1} << 40}, ACL_FORMAT_NCL);
  const auto small = Describe({1, 1, 1}, ACL_FORMAT_NCL);
  uint64_t size = 0;
  aclOpExecutor* executor = nullptr;
  EXPECT_EQ(aclnnConvolutionGetWorkspaceSize(input.get(), small.get(), nullptr, IntArray{INT32_MAX}, IntArray{0},
                                             IntArray{1}, true, IntArray{0}, 1, small.get(), 0, &size, &executor),
            ACLNN_ERR_PARAM_INVALID);
  EXPECT_THAT(aclGetRecentErrMsg(), HasSubstr("input must span at most 2^55 elements at a stride of 2147483647"));
}

TEST(SlidingWindow, RefusesAPlaneThatIndicesCannotCount) {
  const auto image = Describe({1, 65536, 32768}, ACL_FORMAT_NCL);
  const IntArray one{1};
  uint64_t size = 0;
  aclOpExecutor* executor = nullptr;
  EXPECT_EQ(aclnnMaxPool2dWithIndicesGetWorkspaceSize(image.get(), one, one, IntArray{0}, one, false, image.get(),
                                                      Tensor(ACL_INT32, {1}), &size, &executor),
            ACLNN_ERR_PARAM_INVALID);
  EXPECT_THAT(aclGetRecentErrMsg(), HasSubstr("self must have H * W from 1 to 2^31 - 1, got [1, 65536, 32768]"));
}

TEST(SlidingWindow, FailsTheStreamForAnIndexOutsideItsPlane) {
  const Tensor image(ACL_FLOAT, {2, 2, 2});
  const IntArray two{2};
  const auto run = [&] {
    RunOperator(aclnnMaxPool2dWithIndicesBackwardGetWorkspaceSize, aclnnMaxPool2dWithIndicesBackward,
                Tensor(ACL_FLOAT, {2, 1, 1}), image, Tensor({2, 1, 1}, std::vector<int32_t>{4, 0}), two, two,
                IntArray{0}, IntArray{1}, false, image);
  };
  EXPECT_THAT(run, ::testing::ThrowsMessage<Error>(HasSubstr("indices[0, 0] must be from 0 to 3, got 4")));
}

}  // namespace
}  // namespace foothill::testing
