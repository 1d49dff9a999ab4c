// Sizes at which outputs bypass the cache, sums lose digits, and 32-bit indices overflow.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/resource.h>

#include "aclnnop/aclnn_add.h"
#include "aclnnop/aclnn_copy.h"
#include "aclnnop/aclnn_reduce_sum.h"
#include "aclnnop/aclnn_tril.h"
#include "foothill/aclnn_batch_norm_bsh.h"
#include "foothill/aclnn_tci.h"
#include "foothill/testing.h"

namespace foothill::testing {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::FloatEq;

void Fill(const Tensor& tensor, float value) {
  RunOperator(aclnnInplaceCopyGetWorkspaceSize, aclnnInplaceCopy, tensor, Tensor({}, std::vector{value}));
}

int64_t PeakResidentBytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss * 1024;
}

TEST(TensorsLarge, StreamedOutputsAreRightWhenRaggedAndUnaligned) {
  constexpr int64_t kRows = 3001;
  constexpr int64_t kColumns = 2999;
  const auto unaligned = [](int64_t rows, int64_t columns) {
    return Tensor(ACL_INT32, {kRows * kColumns + 3}).View({rows, columns}, {columns, 1}, 3);
  };
  const Tensor counting = unaligned(kRows, kColumns);
  const Tensor doubled = unaligned(kRows, kColumns);
  const Tensor transposed = unaligned(kColumns, kRows);
  RunOperator(aclnnTciGetWorkspaceSize, aclnnTci, Scalar(0), false, counting);
  RunOperator(aclnnAddGetWorkspaceSize, aclnnAdd, counting, counting, Scalar(1), doubled);
  RunOperator(aclnnInplaceCopyGetWorkspaceSize, aclnnInplaceCopy, transposed, doubled.Transposed(0, 1));
  const std::vector<int32_t> values = transposed.ToHost<int32_t>();
  for (int64_t i = 0; i < kRows * kColumns; ++i) ASSERT_EQ(values[i], 2 * (i % kRows * kColumns + i / kRows)) << i;
}

TEST(TensorsLarge, StreamedBytesAreRightWhenRaggedAndUnaligned) {
  constexpr int64_t kRows = 6001;
  constexpr int64_t kColumns = 2999;
  std::vector<uint8_t> bytes(kRows * kColumns);
  for (size_t i = 0; i < bytes.size(); ++i) bytes[i] = i % 251;
  const Tensor x({kRows, kColumns}, bytes);
  const Tensor doubled = Tensor(ACL_UINT8, {kRows * kColumns + 3}).View({kRows, kColumns}, {kColumns, 1}, 3);
  RunOperator(aclnnAddGetWorkspaceSize, aclnnAdd, x, x, Scalar(1), doubled);
  const std::vector<uint8_t> values = doubled.Transposed(0, 1).ToHost<uint8_t>();
  for (int64_t i = 0; i < kRows * kColumns; ++i)
    ASSERT_EQ(values[i], 2 * bytes[i % kRows * kColumns + i / kRows] % 256) << i;
}

TEST(TensorsLarge, StreamedRowsAreRightWithBroadcastsAndGaps) {
  constexpr int64_t kRows = 3001;
  constexpr int64_t kColumns = 2999;
  const auto counting = [](const Dims& shape, int start) {
    Tensor tensor(ACL_INT32, shape);
    RunOperator(aclnnTciGetWorkspaceSize, aclnnTci, Scalar(start), false, tensor);
    return tensor;
  };
  const Tensor storage(ACL_INT32, {kRows, kColumns + 2});
  const Tensor sum = storage.View({kRows, kColumns}, {kColumns + 2, 1}, 1);
  RunOperator(aclnnAddGetWorkspaceSize, aclnnAdd, counting({kRows, kColumns}, 0), counting({kRows, 1}, 1), Scalar(1),
              sum);
  const std::vector<int32_t> values = sum.ToHost<int32_t>();
  for (int64_t i = 0; i < kRows * kColumns; ++i) ASSERT_EQ(values[i], i + i / kColumns + 1) << i;
  EXPECT_THAT(storage.View({kRows, 2}, {kColumns + 2, kColumns + 1}).ToHost<int32_t>(), Each(0));
}

TEST(TensorsLarge, StreamedTrianglesAndAlignedTransposesAreRight) {
  constexpr int64_t kSide = 3008;
  const Tensor counting(ACL_INT32, {kSide, kSide});
  const Tensor lower(ACL_INT32, {kSide, kSide});
  RunOperator(aclnnTciGetWorkspaceSize, aclnnTci, Scalar(1), false, counting);
  Fill(lower, -1);
  RunOperator(aclnnTrilGetWorkspaceSize, aclnnTril, counting, 0, lower);
  const std::vector<int32_t> values = lower.Transposed(0, 1).ToHost<int32_t>();
  for (int64_t column = 0; column < kSide; ++column) {
    for (int64_t row = 0; row < kSide; ++row)
      ASSERT_EQ(values[column * kSide + row], column <= row ? row * kSide + column + 1 : 0) << row << ", " << column;
  }
}

TEST(TensorsLarge, BatchNormIsRightWhetherItReadsOnceOrTwice) {
  for (const int64_t rows : {100, 3000}) {
    const int64_t columns = 6'000'000 / rows + 1;
    std::vector<float> x(rows * columns);
    std::vector<float> expected(x.size());
    for (int64_t i = 0; i < std::ssize(x); ++i) {
      expected[i] = (i / columns + i % columns) % 2 == 0 ? 1 : -1;
      x[i] = static_cast<float>(1000 + i % columns) + expected[i];
    }
    const Tensor gamma({rows}, std::vector<float>(rows, 1));
    const Tensor y(ACL_FLOAT, {rows, 1, columns});
    const Tensor mean(ACL_FLOAT, {1, columns});
    const Tensor variance(ACL_FLOAT, {1, columns});
    RunOperator(aclnnBatchNormBshGetWorkspaceSize, aclnnBatchNormBsh, Tensor(y.shape(), x), gamma,
                Tensor(ACL_FLOAT, {rows}), 0.0, y, mean, variance);
    EXPECT_THAT(y, IsClose(Tensor(y.shape(), expected), 1e-5));
  }
}

TEST(TensorsLarge, LongSumsKeepTheirDigits) {
  const Tensor tenths(ACL_FLOAT, {1 << 20, 32});
  Fill(tenths, 0.1F);
  const Tensor columns(ACL_FLOAT, {32});
  RunOperator(aclnnReduceSumGetWorkspaceSize, aclnnReduceSum, tenths, IntArray{0}, false, ACL_FLOAT, columns);
  EXPECT_THAT(columns.ToHost<float>(), Each(FloatEq(0.1F * (1 << 20))));
  const Tensor all(ACL_FLOAT, {});
  RunOperator(aclnnReduceSumGetWorkspaceSize, aclnnReduceSum, tenths, IntArray{0, 1}, false, ACL_FLOAT, all);
  EXPECT_THAT(all, IsClose(Tensor({}, std::vector{0.1F * (1 << 25)}), 2e-6));
}

TEST(TensorsLarge, MoreThan2To31ElementsNeedNoMemoryBeyondTheirOwn) {
  constexpr int64_t kCount = (int64_t{1} << 31) + 1001;
  const Tensor bytes(ACL_INT8, {kCount});
  const int64_t resident = PeakResidentBytes();
  Fill(bytes, 1);
  Fill(bytes.View({1}, {1}, kCount - 1), 5);
  RunOperator(aclnnInplaceAddsGetWorkspaceSize, aclnnInplaceAdds, bytes, Scalar(2), Scalar(1));
  EXPECT_THAT(bytes.View({2}, {kCount - 1}).ToHost<int8_t>(), ElementsAre(3, 7));
  const Tensor sum(ACL_INT64, {});
  RunOperator(aclnnReduceSumGetWorkspaceSize, aclnnReduceSum, bytes, IntArray{0}, false, ACL_INT64, sum);
  EXPECT_THAT(sum.ToHost<int64_t>(), ElementsAre(3 * kCount + 4));
  EXPECT_LT(PeakResidentBytes() - resident, 32 << 20);
}

}  // namespace
}  // namespace foothill::testing
