#include "op_kernel/compare/precision_report.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>

#include "op_kernel/compare/partial_report.h"
#include "op_kernel/tile/convert.h"
#include "runtime/parallel.h"
#include "runtime/scratch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "op_kernel/compare/precision_report.cpp"
#include <hwy/foreach_target.h>

#include "op_kernel/compare/finite_report-inl.h"
#include "op_kernel/simd/math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {
namespace {

/// Counts the representable values of a float type between two of them, working on their exact f64 form.
class UlpRuler {
 public:
  explicit UlpRuler(aclDataType dtype) {
    switch (dtype) {
      case ACL_FLOAT16: *this = {10, 0x1p-14}; break;
      case ACL_BF16: *this = {7, 0x1p-126}; break;
      case ACL_FLOAT: *this = {23, 0x1p-126}; break;
      default: *this = {52, 0x1p-1022};
    }
  }

  /// Saturates, which only f64 can need.
  HWY_INLINE Vec<int64_t> Distance(Doubles a, Doubles b) const {
    const Vec<int64_t> from = StepsFromZero(a);
    const Vec<int64_t> to = StepsFromZero(b);
    const Vec<int64_t> distance = Select((a ^ b).Bits<int64_t>() < 0, from + to, Abs(from - to));
    return Select(distance < 0, std::numeric_limits<int64_t>::max(), distance);
  }

 private:
  UlpRuler(int fraction_bits, double least_normal) : unused_bits_(52 - fraction_bits), least_normal_(least_normal) {}

  // Subnormals are spaced like the first binade, so adding the least normal value moves them there exactly.
  HWY_INLINE Vec<int64_t> StepsFromZero(Doubles x) const {
    constexpr int64_t kBinade = int64_t{1} << 52;
    const Doubles size = Abs(x);
    const Vec<int64_t> bits = Select((size < least_normal_).As<int64_t>(), (size + least_normal_).Bits<int64_t>(),
                                     size.Bits<int64_t>() + kBinade);
    return ((bits - std::bit_cast<int64_t>(least_normal_)).Bits<uint64_t>() >> unused_bits_).Bits<int64_t>();
  }

  int unused_bits_;
  double least_normal_;
};

/// A power of two that brings the finite pairs' `values` near 1, so that their squares neither overflow nor vanish.
double ScaleFor(const double* values, const double* partners, int64_t count) {
  Doubles largest = 0.0;
  ForEachPack<double>(count, [&](int64_t i, int64_t n) {
    const Doubles x = LoadFirst(values + i, n);
    largest = FastMax(largest, Select(IsFinite(x) & IsFinite(LoadFirst(partners + i, n)), Abs(x), 0.0));
  });
  return std::ldexp(1.0, -std::clamp(std::ilogb(MaxOfLanes(largest)), -1000, 1000));
}

PartialReport ReportStretch(const PrecisionReportTiling& tiling, const double* golden, const double* real,
                            int64_t first_index, int64_t count) {
  const UlpRuler ruler(tiling.dtype);
  const double golden_scale = tiling.dtype == ACL_DOUBLE ? ScaleFor(golden, real, count) : 1;
  const double real_scale = tiling.dtype == ACL_DOUBLE ? ScaleFor(real, golden, count) : 1;
  PartialReport report;
  Vec<int64_t> ulp = 0;
  Doubles absolute = 0.0;
  Doubles relative = 0.0;
  Doubles dot = 0.0;
  Doubles golden_square = 0.0;
  Doubles real_square = 0.0;
  // Lanes past the end, and pairs that are not finite, become 0 against 0, which moves no figure.
  ForEachPack<double>(count, [&](int64_t i, int64_t n) {
    Doubles g = LoadFirst(golden + i, n);
    Doubles r = LoadFirst(real + i, n);
    const Mask<double> finite = IsFinite(g) & IsFinite(r);
    const Mask<double> special = !(finite | (g == r) | (IsNaN(g) & IsNaN(r)));
    g = Select(finite, g, 0.0);
    r = Select(finite, r, 0.0);
    const Doubles error = Abs(r - g);
    const Mask<double> nonzero = g != 0.0;
    // Where the error overflows, half of it is judged against half of everything else.
    const Doubles part = Select(IsFinite(error), 1.0, 0.5);
    const Doubles gap = Abs(r * part - g * part);
    const Doubles size = Abs(g) * part;
    const Mask<double> differs = special | (gap > tiling.atol * part + Select(nonzero, tiling.rtol * size, 0.0));
    if (differs.Any()) {
      if (report.differing == 0) report.first = first_index + i + differs.First();
      report.differing += differs.Count();
      report.special += special.Count();
    }
    ulp = FastMax(ulp, ruler.Distance(g, r));
    absolute = FastMax(absolute, error);
    relative = FastMax(relative, Select(nonzero, gap / size, 0.0));
    g *= golden_scale;
    r *= real_scale;
    dot = MulAdd(g, r, dot);
    golden_square = MulAdd(g, g, golden_square);
    real_square = MulAdd(r, r, real_square);
  });
  report.ulp = MaxOfLanes(ulp);
  report.absolute = MaxOfLanes(absolute);
  report.relative = MaxOfLanes(relative);
  report.dot = static_cast<long double>(SumOfLanes(dot)) / golden_scale / real_scale;
  report.golden_square = static_cast<long double>(SumOfLanes(golden_square)) / golden_scale / golden_scale;
  report.real_square = static_cast<long double>(SumOfLanes(real_square)) / real_scale / real_scale;
  return report;
}

PartialReport ReportRange(const PrecisionReportTiling& tiling, const void* golden, const void* real, int64_t begin,
                          int64_t end) {
  constexpr int64_t kTile = 2048;
  const Scratch<double> copies(2 * kTile);
  PartialReport report;
  for (int64_t first = begin; first < end; first += kTile) {
    const int64_t count = std::min(kTile, end - first);
    const auto tiles_of = [&]<class T>(T) {
      const Converter convert = ConverterFor(tiling.dtype, op::kDtypeOf<T>);
      std::array tiles{golden, real};
      for (int i = 0; i < 2; ++i) {
        tiles[i] = static_cast<const std::byte*>(tiles[i]) + first * op::SizeOf(tiling.dtype);
        if (convert == nullptr) continue;
        convert(&copies[i * kTile], tiles[i], count);
        tiles[i] = &copies[i * kTile];
      }
      return std::array{static_cast<const T*>(tiles[0]), static_cast<const T*>(tiles[1])};
    };
    if (tiling.dtype != ACL_DOUBLE) {
      const auto [g, r] = tiles_of(0.0F);
      if (auto finite = ReportIfFinite(tiling, g, r, first, count, report.relative)) {
        finite->ulp = tiling.dtype == ACL_FLOAT ? LargestDistance<int32_t>(golden, real, first, count)
                                                : LargestDistance<int16_t>(golden, real, first, count);
        report.Append(*finite);
        continue;
      }
    }
    const auto [g, r] = tiles_of(0.0);
    for (int64_t i = 0; i < count; i += kReportStretch)
      report.Append(ReportStretch(tiling, g + i, r + i, first + i, std::min(kReportStretch, count - i)));
  }
  return report;
}

}  // namespace
}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::kernel {

std::string PrecisionReportTiling::Describe() const {
  return absl::StrCat(count, " pairs in chunks of ", chunk, ", rtol ", rtol, ", atol ", atol);
}

void PrecisionReport(const PrecisionReportTiling& tiling, const void* golden, const void* real, void* counts,
                     void* errors) {
  const int64_t chunks = CeilDiv(tiling.count, tiling.chunk);
  const Scratch<PartialReport> partials(chunks);
  ParallelRanges(tiling.count, tiling.chunk, [&](int64_t begin, int64_t end) {
    partials[begin / tiling.chunk] = FOOTHILL_DISPATCH(ReportRange)(tiling, golden, real, begin, end);
  });
  PartialReport report;
  for (int64_t chunk = 0; chunk < chunks; ++chunk) report.Append(partials[chunk]);
  WriteElement(counts, 0, std::array{report.differing, report.first, report.special, report.ulp});
  WriteElement(errors, 0, std::array{report.absolute, report.relative, report.Cosine()});
}

}  // namespace foothill::kernel
#endif
