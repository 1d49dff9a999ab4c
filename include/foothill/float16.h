// The two 16-bit floating-point types, as storage with correctly rounded conversions. C++17.
#pragma once

#include <cstdint>
#include <cstring>

namespace foothill {

/// A sign, 15 - MantissaBits exponent bits and MantissaBits fraction bits, laid out as IEEE 754 prescribes.
/// Conversions use integer arithmetic alone, so they ignore the thread's rounding mode.
template <int MantissaBits>
struct SmallFloat {
  uint16_t bits;

  SmallFloat() = default;

  /// Rounds to nearest, ties to even. NaN stays NaN.
  explicit SmallFloat(double value) : bits(Round(value)) {}

  static SmallFloat FromBits(uint16_t pattern) {
    SmallFloat value;
    value.bits = pattern;
    return value;
  }

  explicit operator float() const {
    const uint32_t magnitude = bits & 0x7FFFU;
    uint32_t wide = magnitude << (23 - MantissaBits);
    if constexpr (kBias != 127) {
      if (magnitude >= kInfinity) {
        wide |= 0x7F800000U;
      } else if (magnitude >> MantissaBits != 0) {
        wide += (127U - kBias) << 23;
      } else {
        wide = BitCast<uint32_t>(static_cast<float>(magnitude) / (1 << (kBias - 1 + MantissaBits)));
      }
    }
    return BitCast<float>(wide | (bits & 0x8000U) << 16);
  }

  explicit operator double() const { return static_cast<float>(*this); }

 private:
  static constexpr int kBias = (1 << (14 - MantissaBits)) - 1;
  static constexpr uint32_t kInfinity = 0x7FFFU >> MantissaBits << MantissaBits;

  template <class To, class From>
  static To BitCast(From from) {
    To to;
    std::memcpy(&to, &from, sizeof to);
    return to;
  }

  static uint16_t Round(double value) {
    constexpr uint64_t kHiddenBit = uint64_t{1} << 52;
    const auto wide = BitCast<uint64_t>(value);
    const uint64_t sign = wide >> 63 << 15;
    const uint64_t fraction = wide & (kHiddenBit - 1);
    const int exponent = static_cast<int>(wide >> 52 & 0x7FF) - 1023;
    if (exponent == 1024 && fraction != 0) {
      return static_cast<uint16_t>(sign | kInfinity | 1U << (MantissaBits - 1) | fraction >> (52 - MantissaBits));
    }
    if (exponent > kBias) return static_cast<uint16_t>(sign | kInfinity);
    if (exponent < -kBias - MantissaBits) return static_cast<uint16_t>(sign);

    const int biased = exponent + kBias;
    const int dropped = 52 - MantissaBits + (biased < 1 ? 1 - biased : 0);
    const uint64_t significand = kHiddenBit | fraction;
    const uint64_t rounded =
        (significand + (uint64_t{1} << (dropped - 1)) - 1 + (significand >> dropped & 1)) >> dropped;
    // The hidden bit, and any carry out of the fraction, add to the exponent field.
    return static_cast<uint16_t>(sign |
                                 (rounded + (static_cast<uint64_t>(biased < 1 ? 0 : biased - 1) << MantissaBits)));
  }
};

using Float16 = SmallFloat<10>;
using BFloat16 = SmallFloat<7>;

}  // namespace foothill
