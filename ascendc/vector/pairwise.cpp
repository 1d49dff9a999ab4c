#include "ascendc/vector/pairwise.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "ascendc/vector/pairwise.cpp"
#include <hwy/foreach_target.h>

#include "ascendc/vector/saturate-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {
namespace {

using ascendc::Reduction;

static_assert(2 * kLanes<float> <= kFoldSlack);

HWY_INLINE Vec<float> Combine(Reduction reduction, aclDataType dtype, Vec<float> a, Vec<float> b) {
  if (reduction == Reduction::kMax) return Max(a, b);
  if (reduction == Reduction::kMin) return Min(a, b);
  const Vec<float> sum = a + b;
  if (dtype == ACL_FLOAT) return sum;
  return WidenFloat16(NarrowToFloat16(Saturated(sum, dtype)));
}

void Fold(Reduction reduction, aclDataType dtype, float* values, int64_t count, int64_t results) {
  for (int64_t left = count / 2; left >= results; left /= 2) {
    for (int64_t i = 0; i < left; i += kLanes<float>) {
      Vec<float> even;
      Vec<float> odd;
      hn::LoadInterleaved2(Tag<float>(), values + 2 * i, even.raw, odd.raw);
      Store(Combine(reduction, dtype, even, odd), values + i);
    }
  }
}

}  // namespace
}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::kernel {

void FoldPairs(ascendc::Reduction reduction, aclDataType dtype, float* values, int64_t count, int64_t results) {
  FOOTHILL_DISPATCH(Fold)(reduction, dtype, values, count, results);
}

}  // namespace foothill::kernel
#endif
