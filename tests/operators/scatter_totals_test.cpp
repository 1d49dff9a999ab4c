// Scatters that add or multiply round each element once, at a cost that follows the indices and not the target.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdint>
#include <random>
#include <vector>

#include "aclnnop/aclnn_scatter.h"
#include "foothill/testing.h"
#include "tests/support/scoped_setting.h"

namespace foothill::testing {
namespace {

constexpr int64_t kAdd = 1;
constexpr int64_t kMultiply = 2;

/// Along axis 0 of [rows, lines], which is the inner one in memory if `transposed`.
struct Scattering {
  const char* what;
  int64_t rows;
  int64_t lines;
  int64_t count;  // of indices in a line
  bool shared;    // by all lines
  bool transposed;

  /// The terms are exact in every dtype, and their totals in FLOAT but not in 16 bits.
  void Check(aclDataType dtype) const {
    std::minstd_rand engine(rows);
    std::vector<int64_t> indices(count * lines);
    std::vector<float> terms(indices.size());
    std::vector<float> expected(rows * lines, 1);
    for (int64_t i = 0; i < std::ssize(indices); ++i) {
      indices[i] = shared && i % lines != 0 ? indices[i - 1] : static_cast<int64_t>(engine() % 5) * (rows - 1) / 4;
      expected[indices[i] * lines + i % lines] += terms[i] = static_cast<float>(engine() % 256);
    }
    const auto lay = [&](const Tensor& tensor, aclDataType type) {
      return transposed ? tensor.Transposed(0, 1).To(type).Transposed(0, 1) : tensor.To(type);
    };
    const Tensor index({count, lines}, indices);
    const Tensor sums = lay(Tensor({rows, lines}, std::vector<float>(expected.size(), 1)), dtype);
    RunOperator(aclnnInplaceScatterGetWorkspaceSize, aclnnInplaceScatter, sums, 0,
                shared ? index.View({count, lines}, {lines, 0}) : lay(index, ACL_INT32),
                lay(Tensor({count, lines}, terms), dtype), kAdd);
    EXPECT_TRUE(sums.ToHost<float>() == Tensor({rows, lines}, expected).To(dtype).ToHost<float>())
        << what << " in " << op::ToString(dtype);
  }
};

TEST(ScatterTotals, AreRoundedOnceInEveryLayout) {
  const std::vector<Scattering> cases{
      {"full lines", 99, 70, 500, false, true},
      {"full strips", 9, 530, 100, false, false},
      {"one row", 1, 40, 100, false, false},
      {"sparse lines", 3000, 20, 100, false, true},
      {"sparse strips", 3000, 37, 100, false, false},
      {"lines in the workspace", 70'000, 2, 17'000, false, true},
      {"strips in the workspace", 5000, 19, 1000, false, false},
      {"sorted lines", 70'000, 2, 3000, false, true},
      {"sorted rows", 9, 530, 300, true, false},
      {"sorted rows in short runs", 9, 19, 12, true, false},
  };
  for (const char* threads : {"1", "5"}) {
    const ScopedSetting setting("FOOTHILL_NUM_THREADS", threads);
    for (const Scattering& scattering : cases) {
      for (const aclDataType dtype : {ACL_BF16, ACL_FLOAT16, ACL_FLOAT, ACL_COMPLEX64}) scattering.Check(dtype);
    }
  }
}

TEST(ScatterTotals, DoNotDriftInFloat) {
  constexpr int64_t kCount = 200'000;
  const Tensor index = Tensor(ACL_INT64, {1}).View({kCount}, {0});
  for (const int64_t size : {1, 2'000'000}) {
    const Tensor sums(ACL_FLOAT, {size});
    RunOperator(aclnnInplaceScatterValueGetWorkspaceSize, aclnnInplaceScatterValue, sums, 0, index, Scalar(0.1F), kAdd);
    EXPECT_EQ(sums.ToHost<float>().front(), 20'000) << size;
  }
}

TEST(ScatterTotals, OutgrowTheDtypeOnTheWay) {
  const Tensor index(ACL_INT64, {4});
  for (const int64_t size : {1, 100'000}) {
    const auto scatter = [&](const std::vector<float>& terms, int64_t reduce) {
      const Tensor out({size}, std::vector<float>(size, 0x1p100F));
      RunOperator(aclnnInplaceScatterGetWorkspaceSize, aclnnInplaceScatter, out, 0, index, Tensor({4}, terms), reduce);
      return out.ToHost<float>().front();
    };
    EXPECT_EQ(scatter({0x1p127F, 0x1p127F, -0x1p127F, -0x1p127F}, kAdd), 0x1p100F);
    EXPECT_EQ(scatter({0x1p100F, 0x1p-100F, 0x1p-100F, 3}, kMultiply), 3);
  }
}

TEST(ScatterTotals, NeedNoMoreWorkspaceForALargerTarget) {
  const auto workspace = [](int64_t size) {
    return RunOperator(aclnnInplaceScatterValueGetWorkspaceSize, aclnnInplaceScatterValue, Tensor(ACL_BF16, {size}), 0,
                       Tensor(ACL_INT64, {10}), Scalar(1), kAdd);
  };
  EXPECT_EQ(workspace(1000), 0);
  EXPECT_LT(workspace(200'000), 1024);
  EXPECT_EQ(workspace(2'000'000), workspace(200'000));
}

}  // namespace
}  // namespace foothill::testing
