// Keeps an average finite where only the sum behind it overflows.
#if defined(FOOTHILL_POOLING_OVERFLOW_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_POOLING_OVERFLOW_INL_H
#undef FOOTHILL_POOLING_OVERFLOW_INL_H
#else
#define FOOTHILL_POOLING_OVERFLOW_INL_H
#endif

#include "op_kernel/simd/memory-inl.h"
#include "runtime/scratch.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {

HWY_INLINE bool AreAllFinite(const float* values, int64_t count) {
  Floats differences = 0.0F;
  ForEachPack<float>(count, [&](int64_t i, int64_t n) {
    const Floats x = LoadFirst(values + i, n);
    differences = differences | (x - x);  // NOLINT(misc-redundant-expression): 0, or NaN unless x is finite
  });
  return !IsNaN(differences).Any();
}

/// `average(scale, means)` fills `count` means, and may spoil a vector after them, from terms multiplied by `scale`.
/// A mean that is not finite at a scale of 1 is taken from a second try, at a scale that no sum can outgrow.
template <class Average>
void AverageWithoutOverflow(float* means, int64_t count, const Average& average) {
  constexpr float kScale = 0x1p-64F;
  average(1.0F, means);
  if (AreAllFinite(means, count)) return;
  const Scratch<float> scaled(count + kLanes<float>);
  average(kScale, scaled.data());
  ForEachPack<float>(count, [&](int64_t i, int64_t n) {
    const Floats mean = LoadFirst(means + i, n);
    StoreFirst(Select(IsFinite(mean), mean, LoadFirst(scaled.data() + i, n) / kScale), means + i, n);
  });
}

}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
