// The reference for aclnnCastRound, in plain arithmetic rather than on bits.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "acl/acl_base.h"

namespace foothill::testing {

inline double RoundWithMode(double value, aclDataType dtype, int64_t mode) {
  if (!std::isfinite(value) || value == 0) return value;
  const int fraction_bits = dtype == ACL_BF16 ? 7 : 10;
  const int top_exponent = dtype == ACL_BF16 ? 127 : 15;
  const double unit = std::ldexp(1.0, std::max(std::ilogb(value), 1 - top_exponent) - fraction_bits);
  const double units = value / unit;
  const double chopped = std::trunc(units);
  const double odd = chopped == units || std::fmod(chopped, 2) != 0 ? chopped : chopped + std::copysign(1.0, units);
  const double rounded = unit * std::array{std::nearbyint(units), chopped,           std::floor(units),
                                           std::ceil(units),      std::round(units), odd}[mode];

  const double largest = std::ldexp(2 - std::ldexp(1.0, -fraction_bits), top_exponent);
  if (std::abs(rounded) <= largest) return rounded;
  const bool to_infinity = mode == 0 || mode == 4 || mode == (value < 0 ? 2 : 3);
  return std::copysign(to_infinity ? INFINITY : largest, value);
}

}  // namespace foothill::testing
