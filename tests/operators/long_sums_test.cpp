// Sums of a million terms of 0.1, on which one chain of additions in f32 drifts by a hundredth.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "aclnnop/aclnn_convolution.h"
#include "aclnnop/aclnn_convolution_backward.h"
#include "aclnnop/aclnn_flash_attention_score.h"
#include "aclnnop/aclnn_flash_attention_score_grad.h"
#include "aclnnop/aclnn_mm.h"
#include "foothill/testing.h"

namespace foothill::testing {
namespace {

constexpr int64_t kTerms = 1 << 20;
constexpr float kTenth = 0.1F;
constexpr double kTolerance = 1e-5;  // what the longest chain that is allowed, of some 600 terms, may drift by

/// One element, seen in `shape`.
Tensor Filled(const Dims& shape, float value) {
  return Tensor({1}, std::vector{value}).View(shape, Dims(shape.size(), 0));
}

TEST(LongSums, OfMatrixProductsInEveryLayout) {
  const Tensor tenths({kTerms + 16}, std::vector(kTerms + 16, kTenth));
  for (const int64_t m : {1, 9}) {
    for (const Dims& strides : {Dims{1, 0}, Dims{0, 1}, Dims{0, 0}}) {
      const Tensor out(ACL_FLOAT, {m, 16});
      RunOperator(aclnnMmGetWorkspaceSize, aclnnMm, Filled({m, kTerms}, 1), tenths.View({kTerms, 16}, strides), out, 0);
      EXPECT_THAT(out, IsClose(Filled(out.shape(), kTenth * kTerms), kTolerance, 0)) << m << " row(s), " << strides[0];
    }
  }
}

TEST(LongSums, OfAConvolutionOverItsChannels) {
  const IntArray one{1};
  for (const int64_t outputs : {1, 32}) {
    const Tensor out(ACL_FLOAT, {1, outputs, 1});
    RunOperator(aclnnConvolutionGetWorkspaceSize, aclnnConvolution, Filled({1, kTerms, 1}, kTenth),
                Filled({outputs, kTerms, 1}, 1), nullptr, one, IntArray{0}, one, false, nullptr, 1, out, 0);
    EXPECT_THAT(out, IsClose(Filled(out.shape(), kTenth * kTerms), kTolerance, 0)) << outputs;
  }
}

TEST(LongSums, OfAConvolutionsGradientsOverItsPlaces) {
  constexpr int64_t kGroups = 32;  // enough tasks that the places are not dealt into shares
  const std::array wanted{false, true, true};
  const std::unique_ptr<aclBoolArray, decltype(&aclDestroyBoolArray)> mask(
      aclCreateBoolArray(wanted.data(), wanted.size()), aclDestroyBoolArray);
  const IntArray one{1};
  const Dims images{1, kGroups, kTerms};
  const Tensor of_weight(ACL_FLOAT, {kGroups, 1, 1});
  const Tensor of_bias(ACL_FLOAT, {kGroups});
  RunOperator(aclnnConvolutionBackwardGetWorkspaceSize, aclnnConvolutionBackward, Filled(images, kTenth),
              Filled(images, 1), Filled(of_weight.shape(), 1), nullptr, one, IntArray{0}, one, false, nullptr, kGroups,
              mask.get(), 0, nullptr, of_weight, of_bias);
  EXPECT_THAT(of_weight, IsClose(Filled(of_weight.shape(), kTenth * kTerms), kTolerance, 0));
  EXPECT_THAT(of_bias, IsClose(Filled(of_bias.shape(), kTenth * kTerms), kTolerance, 0));
}

TEST(LongSums, OfAttentionOverItsKeys) {
  constexpr int64_t kQueries = 17;  // too many for threads to share the keys in segments
  std::string layout = "BSH";
  const Tensor query = Filled({1, kQueries, 1}, 0);
  const Tensor tenths = Filled({1, kTerms, 1}, kTenth);
  const Tensor highest(ACL_FLOAT, {1, 1, kQueries, 8});
  const Tensor total(ACL_FLOAT, highest.shape());
  const Tensor out(ACL_FLOAT, query.shape());
  RunOperator(aclnnFlashAttentionScoreGetWorkspaceSize, aclnnFlashAttentionScore, query, tenths, tenths, nullptr,
              nullptr, nullptr, nullptr, nullptr, 1.0, 1.0, 0, 0, 1, layout.data(), 0, 0, highest, total, nullptr, out);
  EXPECT_THAT(out, IsClose(Filled(out.shape(), kTenth), kTolerance, 0));

  // With a saved result of 0, as when these keys are only part of the softmax, every key adds the same to dq.
  const Tensor dq(ACL_FLOAT, query.shape());
  RunOperator(aclnnFlashAttentionScoreGradGetWorkspaceSize, aclnnFlashAttentionScoreGrad, query, tenths,
              Filled(tenths.shape(), 1), Filled(query.shape(), 1), nullptr, nullptr, nullptr, nullptr, highest, total,
              nullptr, query, nullptr, 1.0, 1.0, 0, 0, 1, layout.data(), 0, 0, dq, Tensor(ACL_FLOAT, tenths.shape()),
              Tensor(ACL_FLOAT, tenths.shape()), nullptr);
  EXPECT_THAT(dq, IsClose(Filled(dq.shape(), kTenth), kTolerance, 0));
}

}  // namespace
}  // namespace foothill::testing
