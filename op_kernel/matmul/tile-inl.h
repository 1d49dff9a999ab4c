// The innermost loop of every matrix product: a tile of sums that stays in registers.
#if defined(FOOTHILL_MATMUL_TILE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_MATMUL_TILE_INL_H
#undef FOOTHILL_MATMUL_TILE_INL_H
#else
#define FOOTHILL_MATMUL_TILE_INL_H
#endif

#include <array>

#include "op_kernel/matmul/transpose-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {

/// Six rows of two vectors are enough sums to hide the latency of two FMA units, and leave four of 16 registers.
inline constexpr int kTileRows = 6;
inline constexpr int kPanel = 2 * kLanes<float>;  // columns

/// For each k below `depth`, sets each sum to `add(sum, row, vector, k)`. Then calls `finish(sum, row, vector)`. Row
/// and vector are constants, so the compiler loads an operand once for all the sums that share it.
template <int Rows, int Vectors, class Add, class Finish>
[[gnu::flatten]] HWY_INLINE void SumTile(int64_t depth, const Add& add, const Finish& finish) {
  std::array<Floats, Rows * Vectors> sums;
  Unroll<Rows * Vectors>([&](auto i) HWY_ATTR { sums[i] = 0.0F; });
#pragma GCC unroll 2
  for (int64_t k = 0; k < depth; ++k) {
    Unroll<Rows * Vectors>([&](auto i) HWY_ATTR { sums[i] = add(sums[i], i / Vectors, i % Vectors, k); });
  }
  Unroll<Rows * Vectors>([&](auto i) HWY_ATTR { finish(sums[i], i / Vectors, i % Vectors); });
}

}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
