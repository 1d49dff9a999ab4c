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
    const int64_t runs = CeilDiv(product.k, kRun);
    const int64_t bounds_pitch = RoundUp(runs, kLanes<float>);
    const Scratch<float> bounds(product.m * bounds_pitch);
    for (int64_t i = 0; i < product.m; ++i) {
      for (int64_t s = 0; s < steps; ++s) Arrange(a.From(i, s * kStep), arranged[i * steps + s]);
      const FixedRows row = a.From(i, 0);
      for (int64_t run = 0; run < bounds_pitch; ++run)
        bounds[i * bounds_pitch + run] = run < runs ? row.bounds[run] : 0;
    }
    ForEachColumnBlock(product, threads, [&](const Block& block) {
      const int64_t pitch = RoundUp(block.columns, kLanes<float>);
      const Scratch<float> sums(block.rows * pitch);
      const Scratch<float> margins(block.rows * pitch);
      for (int64_t end = pitch; end <= block.rows * pitch; end += pitch) {
        Store(Vec<float>(0.0F), &sums[end - kLanes<float>]);
        Store(Vec<float>(0.0F), &margins[end - kLanes<float>]);
      }
      ForEachChunk(product, block, [&](const ColumnChunk& chunk) {
        for (int64_t i = 0; i < block.rows; ++i)
          Dot(&arranged[i * steps], &bounds[i * bounds_pitch], chunk, product.k, &sums[i * pitch], &margins[i * pitch]);
      });
      WriteProven(product, block, sums.data(), margins.data(), pitch);
    });
  }

 private:
  static constexpr int kFields = 16 / Bits;
  static constexpr int kStep = kFields * kLanes<int16_t>;  // weights
  static constexpr int kRunsPerStep = kStep / kRun;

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

  static HWY_INLINE Vec<float> AddStep(const Step& a, Vec<uint8_t> bytes, Vec<float> scales, Vec<float> sum) {
    const Vec<int16_t> lanes = hn::BitCast(Tag<int16_t>(), bytes.raw);
    Vec<int32_t> whole = 0;
    Unroll<kFields>([&](auto i) HWY_ATTR { whole = AddPairProducts(Field<Bits, i>(lanes), a.fields[i], whole); });
    return MulAdd(Vec<float>(hn::ConvertTo(Tag<float>(), whole.raw)), scales * a.scales, sum);
  }

  /// The partial sums are those of the lanes.
  [[gnu::flatten, gnu::noinline]] static void Dot(const Step* a, const float* bounds, const ColumnChunk& chunk,
                                                  int64_t depth, float* to, float* margins) {
    std::array lines = chunk.streams;
    constexpr int kPrefetchBytes = 512;
    const int64_t runs = CeilDiv(depth, kRun);
    const int64_t steps = depth / kStep;
    const int64_t rest = depth % kStep;
    for (int64_t column = 0; column < chunk.columns; ++column) {
      std::array<Vec<float>, kColumnStreams> sums;
      Unroll<kColumnStreams>([&](auto j) HWY_ATTR { sums[j] = 0.0F; });
      for (int64_t s = 0; s < steps; ++s) {
        Unroll<kColumnStreams>([&](auto j) HWY_ATTR {
          const uint8_t* weights = lines[j].weights + s * kVectorBytes;
          __builtin_prefetch(weights + kPrefetchBytes);
          sums[j] = AddStep(a[s], Load(weights), Spread(lines[j].scales + s * kRunsPerStep), sums[j]);
        });
      }
      if (rest > 0) {
        const auto real = (RunOfLane() < static_cast<int32_t>(CeilDiv(rest, kRun))).template As<float>();
        Unroll<kColumnStreams>([&](auto j) HWY_ATTR {
          sums[j] =
              AddStep(a[steps], LoadFirst(lines[j].weights + steps * kVectorBytes, ByteColumns<Bits>::Bytes(rest)),
                      Select(real, Spread(lines[j].scales + steps * kRunsPerStep), 0.0F), sums[j]);
        });
      }
      Unroll<kColumnStreams>([&](auto j) HWY_ATTR {
        to[lines[j].column + column] = SumOfLanes(sums[j]);
        sums[j] = Abs(sums[j]);
      });
      for (int64_t run = 0; run < runs; run += kLanes<float>) {
        // Clears the sign of a scale, and all of one that belongs to the next column.
        const Mask<int32_t> real = Vec<int32_t>::Iota() < static_cast<int32_t>(runs - run);
        const Vec<float> magnitude = Select(real, INT32_MAX, 0).template Bits<float>();
        const Vec<float> bound = -Load(bounds + run);
        Unroll<kColumnStreams>(
            [&](auto j) HWY_ATTR { sums[j] = MulAdd(Load(lines[j].scales + run) & magnitude, bound, sums[j]); });
      }
      Unroll<kColumnStreams>([&](auto j) HWY_ATTR {
        margins[lines[j].column + column] = SumOfLanes(sums[j]);
        lines[j].weights += chunk.pitch;
        lines[j].scales += runs;
      });
    }
  }
};

}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
#endif
