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
    constexpr int64_t kBlockWeights = 524288;
    const int64_t most_columns = std::min<int64_t>(1024, RoundUp(CeilDiv(kBlockWeights, product.k), kChunk));
    ForEachBlock(product.m, product.n, {product.m, kChunk, product.m, most_columns}, threads,
                 [&](const Block& block) { MultiplyBlock(product, arranged.data(), block); });
  }

 private:
  static constexpr int kFields = 16 / Bits;
  static constexpr int kStep = kFields * kLanes<int16_t>;  // weights
  static constexpr int kRunsPerStep = kStep / kRun;
  static constexpr int kLines = 4;   // long streams of columns that are read side by side
  static constexpr int kChunk = 16;  // columns of a line whose scales are widened together

  struct Line {
    const uint8_t* weights;
    const float* scales;
    float* sums;
  };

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

  [[gnu::flatten, gnu::noinline]] static void Dot(const Step* a, std::array<Line, kLines> lines, int64_t pitch,
                                                  int64_t depth, int64_t columns) {
    constexpr int kPrefetchBytes = 512;
    const int64_t runs = CeilDiv(depth, kRun);
    const int64_t steps = depth / kStep;
    const int64_t rest = depth % kStep;
    for (int64_t column = 0; column < columns; ++column) {
      std::array<Vec<float>, kLines> sums;
      Unroll<kLines>([&](auto j) HWY_ATTR { sums[j] = 0.0F; });
      for (int64_t s = 0; s < steps; ++s) {
        Unroll<kLines>([&](auto j) HWY_ATTR {
          const uint8_t* weights = lines[j].weights + s * kVectorBytes;
          __builtin_prefetch(weights + kPrefetchBytes);
          sums[j] = AddStep(a[s], Load(weights), Spread(lines[j].scales + s * kRunsPerStep), sums[j]);
        });
      }
      if (rest > 0) {
        const auto real = (RunOfLane() < static_cast<int32_t>(CeilDiv(rest, kRun))).template As<float>();
        Unroll<kLines>([&](auto j) HWY_ATTR {
          sums[j] =
              AddStep(a[steps], LoadFirst(lines[j].weights + steps * kVectorBytes, ByteColumns<Bits>::Bytes(rest)),
                      Select(real, Spread(lines[j].scales + steps * kRunsPerStep), 0.0F), sums[j]);
        });
      }
      Unroll<kLines>([&](auto j) HWY_ATTR {
        lines[j].sums[column] = SumOfLanes(sums[j]);
        lines[j].weights += pitch;
        lines[j].scales += runs;
      });
    }
  }

  static void MultiplyBlock(const Product& product, const Step* a, const Block& block) {
    const ByteColumns<Bits> b(product.b.From(0, block.column));
    const int64_t runs = CeilDiv(product.k, kRun);
    const int64_t share = CeilDiv(block.columns, kLines);
    const Scratch<float> scratch(block.rows * block.columns + kLines * runs * kChunk + 4);  // see Spread
    float* const sums = scratch.data();
    for (int64_t done = 0; done < share; done += kChunk) {
      const int64_t columns = std::min<int64_t>(kChunk, share - done);
      std::array<Line, kLines> lines;
      for (int j = 0; j < kLines; ++j) {
        const int64_t column = std::min(j * share, block.columns - share) + done;  // the last shares may overlap
        float* scales = sums + block.rows * block.columns + j * runs * kChunk;
        WidenScales(*product.dequantization, block.column + column, columns, runs, scales);
        lines[j] = {b.data + column * b.pitch, scales, sums + column};
      }
      for (int64_t i = 0; i < block.rows; ++i) {
        Dot(a + i * CeilDiv(product.k, kStep), lines, b.pitch, product.k, columns);
        for (Line& line : lines) line.sums += block.columns;
      }
    }
    WriteResult(product, block, {sums, block.columns});
  }
};

}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
#endif
