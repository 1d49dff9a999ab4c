// The CPU's dot product of bf16. A lane of a vector holds a pair of them, the earlier in its low half.
#if defined(FOOTHILL_MATMUL_BFLOAT16_PAIRS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_MATMUL_BFLOAT16_PAIRS_INL_H
#undef FOOTHILL_MATMUL_BFLOAT16_PAIRS_INL_H
#else
#define FOOTHILL_MATMUL_BFLOAT16_PAIRS_INL_H
#endif

#include "op_kernel/simd/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {

/// Whether some CPUs of this target have the instruction; HostHasBFloat16Dot says whether this one does.
inline constexpr bool kMayMultiplyPairs =
    HWY_TARGET == HWY_AVX3 || (HWY_ARCH_ARM_A64 && HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128);

/// Adds both products of a lane's pairs to its sum. Subnormals count as 0, and Arm rounds to odd. It is assembly
/// because an intrinsic would need the feature switched on for every function that it is inlined into.
HWY_INLINE Floats MulAddPairs([[maybe_unused]] Floats a, [[maybe_unused]] Floats b, Floats sum) {
#if HWY_TARGET == HWY_AVX3
  asm("vdpbf16ps %2, %1, %0" : "+v"(sum.raw.raw) : "v"(a.raw.raw), "v"(b.raw.raw));
#elif HWY_ARCH_ARM_A64 && HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
  asm(".arch_extension bf16\n\tbfdot %0.4s, %1.8h, %2.8h" : "+w"(sum.raw.raw) : "w"(a.raw.raw), "w"(b.raw.raw));
#endif
  return sum;
}

/// From two vectors that were widened from bf16.
HWY_INLINE Floats PairUp(Floats earlier, Floats later) {
  return (earlier.Bits<uint32_t>() >> 16).Bits<float>() | later;
}

}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
