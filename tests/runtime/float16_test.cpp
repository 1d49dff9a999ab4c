#include "foothill/float16.h"

#include <gtest/gtest.h>

#include <cmath>

#include "acl/acl.h"

namespace foothill {
namespace {

/// Checks every pattern against the definition, and the rounding at and beside every tie.
void CheckFormat(int mantissa_bits, float (*widen)(uint16_t), uint16_t (*narrow)(float)) {
  const int one = 1 << mantissa_bits;
  const int infinity = 0x7FFF / one * one;
  const int bias = infinity / one / 2;
  const auto value_of = [&](int bits) {
    const int exponent = bits / one;
    return std::ldexp(bits % one + (exponent == 0 ? 0 : one), (exponent == 0 ? 1 : exponent) - bias - mantissa_bits);
  };
  for (int pattern = 0; pattern <= 0xFFFF; ++pattern) {
    const int bits = pattern & 0x7FFF;
    const float sign = pattern == bits ? 1 : -1;
    const float wide = widen(pattern);
    if (bits > infinity) {
      ASSERT_TRUE(std::isnan(wide) && (narrow(wide) & 0x7FFF) > infinity) << pattern;
      continue;
    }
    ASSERT_EQ(wide, sign * (bits == infinity ? INFINITY : value_of(bits))) << pattern;
    ASSERT_EQ(narrow(wide), pattern);
    if (bits == infinity) continue;
    const auto tie = static_cast<float>(sign * (value_of(bits) + value_of(bits + 1)) / 2);
    ASSERT_EQ(narrow(tie), pattern + pattern % 2);
    ASSERT_EQ(narrow(std::nextafter(tie, 0.0F)), pattern);
    ASSERT_EQ(narrow(std::nextafter(tie, sign * INFINITY)), pattern + 1);
  }
}

TEST(Float16, ConvertsAndRoundsEveryPattern) { CheckFormat(10, aclFloat16ToFloat, aclFloatToFloat16); }

TEST(BFloat16, ConvertsAndRoundsEveryPattern) {
  CheckFormat(
      7, [](uint16_t bits) { return static_cast<float>(BFloat16::FromBits(bits)); },
      [](float value) { return BFloat16(value).bits; });
}

TEST(Float16, RoundsADoubleOnce) { EXPECT_EQ(Float16(1 + 0x1p-11 + 0x1p-40).bits, 0x3C01); }

}  // namespace
}  // namespace foothill
