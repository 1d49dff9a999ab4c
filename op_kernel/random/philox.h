// Random bits as a function of their position, so that any thread can draw any of them.
#pragma once

#include <Random123/philox.h>

#include <cstdint>

#include "op_kernel/random/distributions.h"

namespace foothill::kernel {

struct Philox : RandomSeed {
  /// Four words for each `block`.
  r123::Philox4x32::ctr_type Block(uint64_t block) const {
    return r123::Philox4x32()({{Low(block), High(block), Low(offset), High(offset)}}, {{Low(seed), High(seed)}});
  }

  /// From [0, 1), with all 53 bits.
  static double Fraction(uint32_t high, uint32_t low) { return static_cast<double>(Joined(high, low) >> 11) * 0x1p-53; }

  double Fraction(uint64_t block) const {
    const auto words = Block(block);
    return Fraction(words[0], words[1]);
  }

  /// From [0, limit). With 128 bits behind it, no value is measurably more likely than another.
  uint64_t Below(uint64_t limit, uint64_t block) const {
    const auto words = Block(block);
    const __uint128_t carry = __uint128_t{Joined(words[2], words[3])} * limit >> 64;
    return static_cast<uint64_t>((__uint128_t{Joined(words[0], words[1])} * limit + carry) >> 64);
  }

 private:
  static uint32_t Low(uint64_t value) { return static_cast<uint32_t>(value); }
  static uint32_t High(uint64_t value) { return static_cast<uint32_t>(value >> 32); }
  static uint64_t Joined(uint32_t high, uint32_t low) { return uint64_t{high} << 32 | low; }
};

}  // namespace foothill::kernel
