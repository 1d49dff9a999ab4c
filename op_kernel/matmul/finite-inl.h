// Finds out whether sums in f32 have to be worked out again with more care.
#if defined(FOOTHILL_MATMUL_FINITE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_MATMUL_FINITE_INL_H
#undef FOOTHILL_MATMUL_FINITE_INL_H
#else
#define FOOTHILL_MATMUL_FINITE_INL_H
#endif

#include "op_kernel/simd/memory-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {

/// Of rows that are `pitch` apart. Nothing beyond their ends is read.
inline bool AreFinite(const float* values, int64_t rows, int64_t columns, int64_t pitch) {
  Floats flaws = 0.0F;  // x * 0 is NaN unless x is finite
  for (int64_t row = 0; row < rows; ++row, values += pitch) {
    ForEachPack<float>(columns, [&](int64_t i, int64_t count) HWY_ATTR {
      // A ragged end is a whole vector that overlaps the one before, if there is one.
      const Floats x = columns >= kLanes<float> ? Load(values + i + count - kLanes<float>) : LoadFirst(values, count);
      flaws = flaws | (x * 0.0F);
    });
  }
  return !IsNaN(flaws).Any();
}

}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
