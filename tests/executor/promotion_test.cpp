#include <gtest/gtest.h>

#include <array>

#include "opdev/data_type.h"

namespace op {
namespace {

constexpr aclDataType b = ACL_BOOL, u8 = ACL_UINT8, s8 = ACL_INT8, s16 = ACL_INT16, s32 = ACL_INT32, s64 = ACL_INT64,
                      u32 = ACL_UINT32, f16 = ACL_FLOAT16, bf = ACL_BF16, f32 = ACL_FLOAT, f64 = ACL_DOUBLE,
                      c64 = ACL_COMPLEX64, c128 = ACL_COMPLEX128, no = ACL_DT_UNDEFINED;

constexpr std::array kTypes{b, u8, s8, s16, s32, s64, u32, f16, bf, f32, f64, c64, c128};

/// Rows and columns follow kTypes.
using Table = aclDataType[kTypes.size()][kTypes.size()];

void CheckTable(aclDataType (*promote)(aclDataType, aclDataType), const Table& table) {
  for (size_t row = 0; row < kTypes.size(); ++row) {
    for (size_t column = 0; column < kTypes.size(); ++column) {
      EXPECT_EQ(ToString(promote(kTypes[row], kTypes[column])), ToString(table[row][column]))
          << ToString(kTypes[row]) << " with " << ToString(kTypes[column]);
    }
  }
}

TEST(Promotion, TensorWithTensor) {
  constexpr Table kTable{
      {b, u8, s8, s16, s32, s64, no, f16, bf, f32, f64, c64, c128},
      {u8, u8, s16, s16, s32, s64, no, f16, bf, f32, f64, c64, c128},
      {s8, s16, s8, s16, s32, s64, no, f16, bf, f32, f64, c64, c128},
      {s16, s16, s16, s16, s32, s64, no, f16, bf, f32, f64, c64, c128},
      {s32, s32, s32, s32, s32, s64, no, f16, bf, f32, f64, c64, c128},
      {s64, s64, s64, s64, s64, s64, no, f16, bf, f32, f64, c64, c128},
      {no, no, no, no, no, no, u32, no, no, no, no, no, no},
      {f16, f16, f16, f16, f16, f16, no, f16, f32, f32, f64, c64, c128},
      {bf, bf, bf, bf, bf, bf, no, f32, bf, f32, f64, c64, c128},
      {f32, f32, f32, f32, f32, f32, no, f32, f32, f32, f64, c64, c128},
      {f64, f64, f64, f64, f64, f64, no, f64, f64, f64, f64, c128, c128},
      {c64, c64, c64, c64, c64, c64, no, c64, c64, c64, c128, c64, c128},
      {c128, c128, c128, c128, c128, c128, no, c128, c128, c128, c128, c128, c128},
  };
  CheckTable(PromoteType, kTable);
}

// No kernel takes COMPLEX32, so FLOAT16 with a complex scalar widens to COMPLEX64.
TEST(Promotion, TensorWithScalar) {
  constexpr Table kTable{
      {b, u8, s8, s16, s32, s64, no, f32, f32, f32, f32, c64, c64},
      {u8, u8, u8, u8, u8, u8, u8, f32, f32, f32, f32, c64, c64},
      {s8, s8, s8, s8, s8, s8, s8, f32, f32, f32, f32, c64, c64},
      {s16, s16, s16, s16, s16, s16, s16, f32, f32, f32, f32, c64, c64},
      {s32, s32, s32, s32, s32, s32, s32, f32, f32, f32, f32, c64, c64},
      {s64, s64, s64, s64, s64, s64, s64, f32, f32, f32, f32, c64, c64},
      {u32, u32, u32, u32, u32, u32, u32, no, no, no, no, c64, c64},
      {f16, f16, f16, f16, f16, f16, f16, f16, f16, f16, f16, c64, c64},
      {bf, bf, bf, bf, bf, bf, bf, bf, bf, bf, bf, c64, c64},
      {f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, c64, c64},
      {f64, f64, f64, f64, f64, f64, f64, f64, f64, f64, f64, c128, c128},
      {c64, c64, c64, c64, c64, c64, c64, c64, c64, c64, c128, c64, c64},
      {c128, c128, c128, c128, c128, c128, c128, c128, c128, c128, c128, c128, c128},
  };
  CheckTable(PromoteScalarType, kTable);
}

TEST(Promotion, ResultToOutput) {
  EXPECT_TRUE(CanCast(f32, s8));
  EXPECT_TRUE(CanCast(c64, f32));
  EXPECT_TRUE(CanCast(b, b));
  EXPECT_FALSE(CanCast(c64, s32));
  EXPECT_FALSE(CanCast(u8, b));
}

}  // namespace
}  // namespace op
