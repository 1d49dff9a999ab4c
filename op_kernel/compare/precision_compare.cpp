#include "op_kernel/compare/precision_compare.h"

#include <absl/strings/str_cat.h>
#include <hwy/cache_control.h>

#include <atomic>

#include "runtime/parallel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "op_kernel/compare/precision_compare.cpp"
#include <hwy/foreach_target.h>

#include "op_kernel/simd/memory-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {
namespace {

/// Two floats are equal if their bits are, or if both are zero.
template <class Bits>
bool Differ(const Bits* golden, const Bits* real, int64_t count) {
  constexpr Bits kZero = 0;
  constexpr int64_t kAhead = 1024 / sizeof(Bits);  // the hardware stops at each small page
  Vec<Bits> differences = kZero;
  ForEachPack<Bits>(count, [&](int64_t i, int64_t n) {
    if (i + kAhead < count) {
      hwy::Prefetch(golden + i + kAhead);
      hwy::Prefetch(real + i + kAhead);
    }
    const Vec<Bits> a = LoadFirst(golden + i, n);
    const Vec<Bits> b = LoadFirst(real + i, n);
    differences = differences | Select((a | b) << 1 == kZero, kZero, a ^ b);
  });
  return (differences != kZero).Any();
}

bool RangeDiffers(aclDataType dtype, const void* golden, const void* real, int64_t begin, int64_t end) {
  const auto as = [&]<class Bits>(Bits) {
    return Differ(static_cast<const Bits*>(golden) + begin, static_cast<const Bits*>(real) + begin, end - begin);
  };
  return dtype == ACL_FLOAT ? as(uint32_t{}) : as(uint16_t{});
}

}  // namespace
}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::kernel {

std::string PrecisionCompareTiling::Describe() const { return absl::StrCat(count, " pairs in chunks of ", chunk); }

void PrecisionCompare(const PrecisionCompareTiling& tiling, const void* golden, const void* real, void* verdict) {
  constexpr uint32_t kEqual = 0;
  constexpr uint32_t kDifferent = 503;
  std::atomic<bool> differs = false;
  ParallelRanges(tiling.count, tiling.chunk, [&](int64_t begin, int64_t end) {
    if (!differs && FOOTHILL_DISPATCH(RangeDiffers)(tiling.dtype, golden, real, begin, end)) differs = true;
  });
  WriteElement(verdict, 0, differs ? kDifferent : kEqual);
}

}  // namespace foothill::kernel
#endif
