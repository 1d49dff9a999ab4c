// Transposes a square of 32-bit lanes in registers.
#if defined(FOOTHILL_MATMUL_TRANSPOSE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_MATMUL_TRANSPOSE_INL_H
#undef FOOTHILL_MATMUL_TRANSPOSE_INL_H
#else
#define FOOTHILL_MATMUL_TRANSPOSE_INL_H
#endif

#include <array>
#include <utility>

#include "op_kernel/simd/memory-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {

/// Calls `body(i)` for each i below Count as a constant, so that arrays indexed by it can live in registers.
template <int Count, class Body>
[[gnu::flatten]] HWY_INLINE void Unroll(const Body& body) {
  if constexpr (Count > 0) {
    Unroll<Count - 1>(body);
    body(std::integral_constant<int, Count - 1>());
  }
}

using Square = std::array<Vec<float>, kLanes<float>>;

HWY_INLINE void Transpose([[maybe_unused]] Square& rows) {
#if HWY_TARGET == HWY_AVX2  // where only one of the three rounds need cross the halves of a register
  const Tag<float> tag;
  Square mixed;
  const auto interleave = [&](const Square& from, Square& to) HWY_ATTR {
    Unroll<4>([&](auto i) HWY_ATTR {
      const int first = i / 2 * 4 + i % 2;
      to[2 * i] = hn::InterleaveLower(tag, from[first].raw, from[first + 2].raw);
      to[2 * i + 1] = hn::InterleaveUpper(tag, from[first].raw, from[first + 2].raw);
    });
  };
  interleave(rows, mixed);
  interleave(mixed, rows);
  Unroll<4>([&](auto i) HWY_ATTR {
    const auto low = hn::ConcatLowerLower(tag, rows[i + 4].raw, rows[i].raw);
    rows[i + 4] = hn::ConcatUpperUpper(tag, rows[i + 4].raw, rows[i].raw);
    rows[i] = low;
  });
#elif HWY_TARGET != HWY_SCALAR
  constexpr int kHalf = kLanes<float> / 2;
  for (int round = 1; round < kLanes<float>; round *= 2) {
    const Square from = rows;
    Unroll<kHalf>([&](auto i) HWY_ATTR {
      rows[i] = hn::ConcatEven(Tag<float>(), from[2 * i + 1].raw, from[2 * i].raw);
      rows[i + kHalf] = hn::ConcatOdd(Tag<float>(), from[2 * i + 1].raw, from[2 * i].raw);
    });
  }
#endif
}

}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
