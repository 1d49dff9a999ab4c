// How the vector unit keeps a float within a narrower type.
#if defined(FOOTHILL_ASCENDC_SATURATE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_ASCENDC_SATURATE_INL_H
#undef FOOTHILL_ASCENDC_SATURATE_INL_H
#else
#define FOOTHILL_ASCENDC_SATURATE_INL_H
#endif

#include "op_kernel/simd/math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {

/// `x` within the finite range of ACL_FLOAT16 or ACL_BF16. Infinity and NaN pass.
HWY_INLINE Vec<float> Saturated(Vec<float> x, aclDataType dtype) {
  const float largest = dtype == ACL_FLOAT16 ? 0x1.FFCp15F : 0x1.FEp127F;
  return Select(IsFinite(x), FastMin(FastMax(x, -largest), largest), x);
}

}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
