// PrecisionReport's short path, for tiles of finite values of up to 32 bits.
#if defined(FOOTHILL_COMPARE_FINITE_REPORT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_COMPARE_FINITE_REPORT_INL_H
#undef FOOTHILL_COMPARE_FINITE_REPORT_INL_H
#else
#define FOOTHILL_COMPARE_FINITE_REPORT_INL_H
#endif

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>
#include <optional>

#include "op_kernel/compare/partial_report.h"
#include "op_kernel/compare/precision_report.h"
#include "op_kernel/simd/math-inl.h"
#include "op_kernel/tile/prefetch.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {

inline constexpr int64_t kReportStretch = 64 * kLanes<double>;  // bounds the chain of roundings in each lane's sums

/// Not inlined, or GCC keeps the caller's vector in memory throughout its loop.
template <class T>
[[gnu::noinline]] T LargestLane(Vec<T> x) {
  return std::ranges::max(x.ToArray());
}

/// In units in the last place, between floats whose patterns are `Bits`.
template <class Bits>
int64_t LargestDistance(const void* golden, const void* real, int64_t first, int64_t count) {
  using Unsigned = std::make_unsigned_t<Bits>;
  Vec<Unsigned> largest = Unsigned{0};
  ForEachPack<Bits>(count, [&](int64_t i, int64_t n) {
    const Vec<Bits> g = LoadFirst(static_cast<const Bits*>(golden) + first + i, n);
    const Vec<Bits> r = LoadFirst(static_cast<const Bits*>(real) + first + i, n);
    // Where the signs differ the sizes add, and the sum of the patterns holds one sign bit too many.
    const Vec<Bits> distance = Select((g ^ r) < Bits{0}, (g + r) ^ std::numeric_limits<Bits>::min(), Abs(g - r));
    largest = FastMax(largest, distance.template Bits<Unsigned>());
  });
  return LargestLane(largest);
}

HWY_INLINE Doubles LoadWidened(const float* from, int64_t count) {
  std::array<float, kLanes<double>> lanes{};
  if (kLanes<double> > 1 && count < kLanes<double>)
    from = static_cast<const float*>(std::memcpy(lanes.data(), from, count * sizeof(float)));
  return hn::PromoteTo(Tag<double>(), hn::LoadU(hn::Rebind<float, Tag<double>>(), from));
}

/// Every figure but `ulp`. It divides only for errors beyond `known_relative`, which is the least that it reports.
inline std::optional<PartialReport> ReportIfFinite(const PrecisionReportTiling& tiling, const float* golden,
                                                   const float* real, int64_t first_index, int64_t count,
                                                   double known_relative) {
  constexpr int64_t kAhead = 2048;  // in bytes
  const Doubles atol = tiling.atol;
  const Doubles rtol = std::min(tiling.rtol, std::numeric_limits<double>::max());  // so that its product with 0 is 0
  int64_t differing = 0;
  int64_t first = -1;
  Doubles absolute = 0.0;
  Doubles relative = known_relative;
  std::array<Doubles, 3> sums{0.0, 0.0, 0.0};
  for (int64_t start = 0; start < count; start += kReportStretch) {
    Doubles dot = 0.0;
    Doubles golden_square = 0.0;
    Doubles real_square = 0.0;
    ForEachPack<double>(std::min(kReportStretch, count - start), [&](int64_t i, int64_t n) {
      Prefetch(golden + start + i, kAhead);
      Prefetch(real + start + i, kAhead);
      const Doubles g = LoadWidened(golden + start + i, n);
      const Doubles r = LoadWidened(real + start + i, n);
      const Doubles size = Abs(g);
      const Doubles error = Abs(r - g);
      const Doubles allowed = atol + rtol * size;
      if (HWY_UNLIKELY((error > FastMin(allowed, relative * size)).Any())) {
        const Mask<double> differs = error > allowed;
        if (differing == 0 && differs.Any()) first = first_index + start + i + differs.First();
        differing += differs.Count();
        relative = FastMax(relative, Select(g != 0.0, error / size, 0.0));
      }
      absolute = FastMax(absolute, error);
      dot = MulAdd(g, r, dot);
      golden_square = MulAdd(g, g, golden_square);
      real_square = MulAdd(r, r, real_square);
    });
    sums = {sums[0] + dot, sums[1] + golden_square, sums[2] + real_square};
    if (!IsFinite(golden_square + real_square).All()) return std::nullopt;
  }
  return PartialReport{.differing = differing,
                       .first = first,
                       .absolute = MaxOfLanes(absolute),
                       .relative = MaxOfLanes(relative),
                       .dot = SumOfLanes(sums[0]),
                       .golden_square = SumOfLanes(sums[1]),
                       .real_square = SumOfLanes(sums[2])};
}

}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
