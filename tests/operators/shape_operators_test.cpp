// What the records of the shape and index operators cannot say: formats, workspace, and long rows.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <memory>
#include <numeric>
#include <random>
#include <vector>

#include "aclnnop/aclnn_argsort.h"
#include "aclnnop/aclnn_constant_pad_nd.h"
#include "aclnnop/aclnn_index_copy.h"
#include "aclnnop/aclnn_index_select.h"
#include "aclnnop/aclnn_repeat.h"
#include "aclnnop/aclnn_repeat_interleave.h"
#include "aclnnop/aclnn_slice.h"
#include "aclnnop/aclnn_upsample_nearest_2d.h"
#include "foothill/testing.h"

namespace foothill::testing {
namespace {

using ::testing::ElementsAre;

TEST(ShapeOperators, UpsampleFollowsTheNhwcFormat) {
  const auto channels_last = [](const Tensor& tensor) {
    return std::shared_ptr<aclTensor>(aclCreateTensor(tensor.shape().data(), 4, tensor.dtype(), nullptr, 0,
                                                      ACL_FORMAT_NHWC, nullptr, 0, tensor.storage()),
                                      aclDestroyTensor);
  };
  const Tensor image({1, 1, 2, 2}, std::vector<float>{1, 2, 3, 4});
  const Tensor wider(ACL_FLOAT, {1, 1, 3, 2});
  RunOperator(aclnnUpsampleNearest2dGetWorkspaceSize, aclnnUpsampleNearest2d, channels_last(image).get(),
              IntArray{1, 3}, channels_last(wider).get());
  EXPECT_THAT(wider.ToHost<float>(), ElementsAre(1, 2, 1, 2, 3, 4));
}

// ggml releases temporaries early around these calls, so a workspace would land on live data.
TEST(ShapeOperators, NeedNoWorkspaceForStridedTensors) {
  const auto strided = [](int64_t columns) { return Tensor(ACL_FLOAT, {columns, 2}).Transposed(0, 1); };
  const Tensor in = strided(3);
  const Tensor index = Tensor(ACL_INT32, {4}).View({2}, {2});
  EXPECT_EQ(RunOperator(aclnnRepeatGetWorkspaceSize, aclnnRepeat, in, IntArray{1, 2}, strided(6)), 0);
  EXPECT_EQ(RunOperator(aclnnRepeatInterleaveIntWithDimGetWorkspaceSize, aclnnRepeatInterleaveIntWithDim, in, 2, 1, 6,
                        strided(6)),
            0);
  EXPECT_EQ(
      RunOperator(aclnnConstantPadNdGetWorkspaceSize, aclnnConstantPadNd, in, IntArray{0, 1}, Scalar(0), strided(4)),
      0);
  EXPECT_EQ(RunOperator(aclnnSliceGetWorkspaceSize, aclnnSlice, in, -1, 0, 2, 1, strided(2)), 0);
  EXPECT_EQ(RunOperator(aclnnIndexSelectGetWorkspaceSize, aclnnIndexSelect, in, 1, index, strided(2)), 0);
  EXPECT_EQ(RunOperator(aclnnInplaceIndexCopyGetWorkspaceSize, aclnnInplaceIndexCopy, in, 1, index, strided(2)), 0);
}

template <class T>
void ExpectStableOrder(int64_t length, uint64_t mask) {
  std::mt19937_64 engine(length);
  std::vector<T> keys(2 * length);
  for (T& key : keys) key = static_cast<T>(static_cast<int64_t>(engine() & mask));
  std::vector<int64_t> expected;
  for (const int64_t first : {int64_t{0}, length}) {
    expected.resize(first + length);
    std::iota(expected.begin() + first, expected.end(), 0);
    std::stable_sort(expected.begin() + first, expected.end(),
                     [&](int64_t a, int64_t b) { return keys[first + a] > keys[first + b]; });
  }
  const Tensor order(ACL_INT64, {2, length});
  RunOperator(aclnnArgsortGetWorkspaceSize, aclnnArgsort, Tensor({2, length}, keys), 1, true, order);
  EXPECT_TRUE(order.ToHost<int64_t>() == expected) << "length " << length << ", mask " << mask;
}

TEST(ShapeOperators, ArgsortIsStableOnEachSideOfItsThresholds) {
  for (const int64_t length : {64, 65, 2047, 2048, 16384, 16385}) {
    for (const uint64_t mask : {uint64_t{0}, uint64_t{0x8000'0000'0001'0101}, ~uint64_t{0}}) {
      ExpectStableOrder<float>(length, mask);
      ExpectStableOrder<int64_t>(length, mask);
    }
  }
  ExpectStableOrder<float>(270'001, 0xFFFFF);
}

}  // namespace
}  // namespace foothill::testing
