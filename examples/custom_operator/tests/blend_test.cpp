#include <gtest/gtest.h>

#include <cstdint>
#include <string>
#include <vector>

#include "foothill/testing.h"
#include "op_api/aclnn_blend.h"

namespace {

using namespace foothill::testing;
using Floats = std::vector<float>;

class DeviceZero : public testing::Environment {
  void SetUp() override { ASSERT_EQ(aclrtSetDevice(0), ACL_SUCCESS); }
};
const auto* const kDevice = testing::AddGlobalTestEnvironment(new DeviceZero);

void Blend(const aclTensor* start, const aclTensor* end, float weight, aclTensor* out) {
  RunOperator(aclnnBlendGetWorkspaceSize, aclnnBlend, start, end, Scalar(weight), out);
}

TEST(Blend, CoversEveryElementAtAnyLength) {
  // Around 32 bytes, around a tile of each dtype, and several tiles for every core.
  for (const int64_t count : {0, 1, 7, 8, 17, 4095, 4096, 4097, 8193, 1000003}) {
    Floats start(count), end(count), expected(count);
    for (int64_t i = 0; i < count; ++i) {
      // Small enough to be exact in FLOAT16.
      start[i] = static_cast<float>(i % 101);
      end[i] = static_cast<float>(-(i % 89));
      expected[i] = 0.75F * start[i] + 0.25F * end[i];
    }
    for (const aclDataType dtype : {ACL_FLOAT, ACL_FLOAT16}) {
      const Tensor out(dtype, {count});
      Blend(Tensor({count}, start).To(dtype), Tensor({count}, end).To(dtype), 0.25F, out);
      EXPECT_EQ(out.ToHost<float>(), expected) << count << " elements of " << op::ToString(dtype);
    }
  }
}

TEST(Blend, TakesStridedViewsAndWorksInPlace) {
  const Tensor a({2, 2}, Floats{0, 4, 8, 12});
  const Tensor b({2, 2}, Floats{0, 4, 8, 12});
  Blend(a, b.Transposed(0, 1), 0.25F, b.Transposed(0, 1));
  EXPECT_EQ(b.ToHost<float>(), (Floats{0, 7, 5, 12}));
}

TEST(Blend, SaysWhatIsWrong) {
  const Tensor pair(ACL_FLOAT, {2});
  const auto refusal = [&](const aclTensor* end) -> std::string {
    try {
      Blend(pair, end, 1, pair);
      return "accepted";
    } catch (const foothill::Error& error) {
      return std::to_string(error.status()) + " " + error.what();
    }
  };
  EXPECT_EQ(refusal(nullptr), "161001 aclnnBlend: end must not be null");
  EXPECT_EQ(refusal(Tensor(ACL_INT8, {2})), "161002 aclnnBlend: end must have the dtype of start, FLOAT, got INT8");
  EXPECT_EQ(refusal(Tensor(ACL_FLOAT, {3})), "161002 aclnnBlend: end must have the shape of start, [2], got [3]");
}

}  // namespace
