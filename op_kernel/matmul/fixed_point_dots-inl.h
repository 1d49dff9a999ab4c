// A few rows in fixed point times quantised weights, which are read where they lie.
#if defined(FOOTHILL_MATMUL_FIXED_POINT_DOTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_MATMUL_FIXED_POINT_DOTS_INL_H
#undef FOOTHILL_MATMUL_FIXED_POINT_DOTS_INL_H
#else
#define FOOTHILL_MATMUL_FIXED_POINT_DOTS_INL_H
#endif

#include <algorithm>
#include <array>

#include "op_kernel/matmul/fixed_point-inl.h"
#include "runtime/scratch.h"

#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {

/// A step loads one vector of weights as 16-bit lanes, and shifts each of their fields out in turn. No weight changes
/// lane: the activations are arranged to match, once for all columns.
template <int Bits>
class FixedPointDots {
 public:
  static void Multiply(const Product& product, FixedRows a, int threads) {
    const int64_t steps = CeilDiv(product.k, kStep);
    const Scratch<Step> arranged(product.m * steps);
    for (int64_t i = 0; i < product.m; ++i) {
      for (int64_t s = 0; s < steps; ++s) Arrange(a.From(i, s * kStep), arranged[i * steps + s]);
    }
    constexpr int64_t kBlockWeights = 262144;
    const int64_t most_columns = std::min<int64_t>(1024, RoundUp(CeilDiv(kBlockWeights, product.k), kChunk));
    ForEachBlock(product.m, product.n, {product.m, kChunk, product.m, most_columns}, threads,
                 [&](const Block& block) { MultiplyBlock(product, arranged.data(), block); });
  }

 private:
  static constexpr int kFields = 16 / Bits;
  static constexpr int kStep = kFields * kLanes<int16_t>;  // weights
  static constexpr int kRunsPerStep = kStep / kRun;
  static constexpr int kLines = 4;   // columns that are read side by side
  static constexpr int kChunk = 32;  // columns whose scales are widened together

  struct Step {
    std::array<Vec<int16_t>, kFields> fields;
    Vec<float> scales;
  };

  /// Which of a step's runs each 32-bit lane belongs to.
  static HWY_INLINE Vec<int32_t> RunOfLane() { return Vec<int32_t>::Iota() >> (Bits == 4 ? 2 : 3); }

  /// Gives each lane its run's scale. Reads four scales.
  static HWY_INLINE Vec<float> Spread(const float* scales) {
    if constexpr (kRunsPerStep == 1) {
      return *scales;
    } else {
      const auto four = hn::BitCast(Tag<int32_t>(), hn::LoadDup128(Tag<float>(), scales));
      return Vec<int32_t>(hn::TableLookupBytes(four, (RunOfLane() * 0x04040404 + 0x03020100).raw)).Bits<float>();
    }
  }

  static void Arrange(FixedRows from, Step& to) {
    auto& f = to.fields;
    if constexpr (kFields == 2) {
      hn::LoadInterleaved2(Tag<int16_t>(), from.values, f[0].raw, f[1].raw);
    } else {
      hn::LoadInterleaved4(Tag<int16_t>(), from.values, f[0].raw, f[1].raw, f[2].raw, f[3].raw);
    }
    to.scales = Spread(from.scales);
  }

  /// Fills `to` with [columns, runs].
  static void WidenScales(const Dequantization& rule, int64_t column, int64_t columns, int64_t runs, float* to) {
    const InputMatrix scale = rule.scale.From(0, column).Transposed();
    if (rule.group == kRun && scale.column_stride == 1 && scale.row_stride == runs) {
      const auto* next = static_cast<const uint16_t*>(scale.data) + scale.Index(columns, 0);
      for (int64_t i = 0; i < columns * runs; i += 32) __builtin_prefetch(next + i);
      return Widen(scale, 1, columns * runs, to, 0);
    }
    const int64_t group_runs = CeilDiv(rule.group, kRun);
    const int64_t groups = CeilDiv(runs, group_runs);
    Widen(scale, columns, groups, to, runs);
    for (float* line = to; group_runs > 1 && line != to + columns * runs; line += runs) {
      for (int64_t g = groups - 1; g >= 0; --g) {
        std::fill(line + g * group_runs, line + std::min(runs, (g + 1) * group_runs), float{line[g]});
      }
    }
  }

  static HWY_INLINE Vec<float> AddStep(const Step& a, Vec<uint8_t> bytes, Vec<float> scales, Vec<float> sum) {
    const Vec<int16_t> lanes = hn::BitCast(Tag<int16_t>(), bytes.raw);
    Vec<int32_t> whole = 0;
    Unroll<kFields>([&](auto i) HWY_ATTR { whole = AddPairProducts(Field<Bits, i>(lanes), a.fields[i], whole); });
    return MulAdd(Vec<float>(hn::ConvertTo(Tag<float>(), whole.raw)), scales * a.scales, sum);
  }

  /// Writes `columns` sums, rounded up to kLines.
  [[gnu::flatten, gnu::noinline]] static void Dot(const Step* a, ByteColumns<Bits> b, const float* scales,
                                                  int64_t depth, int64_t columns, float* out) {
    constexpr int64_t kPrefetchBytes = 4096;
    const int64_t ahead = RoundUp(CeilDiv(kPrefetchBytes, b.Bytes(depth)), kLines) * b.pitch;
    const int64_t runs = CeilDiv(depth, kRun);
    const int64_t steps = depth / kStep;
    for (int64_t column = 0; column < columns; column += kLines) {
      std::array<const uint8_t*, kLines> lines;
      std::array<const float*, kLines> line_scales;
      std::array<Vec<float>, kLines> sums;
      Unroll<kLines>([&](auto j) HWY_ATTR {
        const int64_t line = std::min(column + j, columns - 1);
        lines[j] = b.data + line * b.pitch;
        line_scales[j] = scales + line * runs;
        sums[j] = 0.0F;
      });
      const uint8_t* coming = lines[0] + ahead;
      for (int64_t s = 0; s < steps; ++s) {
        // In order of address, which covers the coming lines if they have no gaps.
        for (int byte = 0; byte < kLines * kVectorBytes; byte += 64, coming += 64) __builtin_prefetch(coming);
        Unroll<kLines>([&](auto j) HWY_ATTR {
          sums[j] =
              AddStep(a[s], Load(lines[j] + s * kVectorBytes), Spread(line_scales[j] + s * kRunsPerStep), sums[j]);
        });
      }
      if (const int64_t rest = depth - steps * kStep; rest > 0) {
        const auto real = (RunOfLane() < static_cast<int32_t>(CeilDiv(rest, kRun))).template As<float>();
        Unroll<kLines>([&](auto j) HWY_ATTR {
          sums[j] = AddStep(a[steps], LoadFirst(lines[j] + steps * kVectorBytes, b.Bytes(rest)),
                            Select(real, Spread(line_scales[j] + steps * kRunsPerStep), 0.0F), sums[j]);
        });
      }
      Unroll<kLines>([&](auto j) HWY_ATTR { out[column + j] = SumOfLanes(sums[j]); });
    }
  }

  static void MultiplyBlock(const Product& product, const Step* a, const Block& block) {
    const int64_t runs = CeilDiv(product.k, kRun);
    const int64_t width = RoundUp(block.columns, kChunk);
    const Scratch<float> scratch(block.rows * width + kChunk * runs + 4);
    float* const sums = scratch.data();
    float* const scales = sums + block.rows * width;
    for (int64_t j = 0; j < block.columns; j += kChunk) {
      const int64_t columns = std::min<int64_t>(kChunk, block.columns - j);
      WidenScales(*product.dequantization, block.column + j, columns, runs, scales);
      for (int64_t i = 0; i < block.rows; ++i) {
        Dot(a + i * CeilDiv(product.k, kStep), ByteColumns<Bits>(product.b.From(0, block.column + j)), scales,
            product.k, columns, sums + i * width + j);
      }
    }
    WriteResult(product, block, {sums, width});
  }
};

}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
#endif
