// A few rows times quantised weights, which are read where they lie. Activations stay in f32: as integers with a shared
// scale they would multiply faster, but a large one would round its neighbours away even where its own weight is 0.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>

#include "op_kernel/matmul/matrix_io.h"
#include "op_kernel/matmul/methods.h"
#include "runtime/parallel.h"
#include "runtime/scratch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "op_kernel/matmul/quantized_dots.cpp"
#include <hwy/foreach_target.h>

#include "op_kernel/matmul/transpose-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {
namespace {

using Words = Vec<int32_t>;

constexpr int kWidth = kLanes<float>;

/// Byte `Index` of each lane, moved to the top, with zeros below it.
template <int Index>
HWY_INLINE Words TopByte(Words words) {
  if constexpr (Index == 0) {
    return hn::ShiftLeft<24>(words.raw);
  } else if constexpr (Index == 3) {
    return words & ~0xFFFFFF;
  } else {
    const Words sources = ((Words::Iota() & 3) << 26) | (Index << 24 | 0x808080);
    return hn::TableLookupBytesOr0(words.raw, sources.raw);
  }
}

/// A step loads one vector of weights as 32-bit lanes, and converts each of their fields in turn. No weight changes
/// lane: the activations are arranged to match, once for all columns.
template <int Bits>
class QuantizedDots {
 public:
  static void Multiply(const Product& product, int threads) {
    const int64_t pitch = RoundUp(product.k, kStep);
    const Scratch<float> arranged(product.m * pitch);
    for (int64_t i = 0; i < product.m; ++i) Arrange(product.a.From(i, 0), product.k, &arranged[i * pitch]);
    constexpr int64_t kBlockWeights = 524288;
    const int64_t most_columns = std::min<int64_t>(1024, RoundUp(CeilDiv(kBlockWeights, product.k), kChunk));
    ForEachBlock(product.m, product.n, {product.m, kChunk, product.m, most_columns}, threads,
                 [&](const Block& block) { MultiplyBlock(product, {arranged.data(), pitch}, block); });
  }

 private:
  static constexpr int kFields = 32 / Bits;
  static constexpr int kStep = kFields * kWidth;  // weights
  static constexpr int kLines = 4;                // long streams of columns that are read side by side
  static constexpr int kChunk = 16;               // columns of a line whose scales are widened together

  /// A field is converted at the top of its lane, which saves a shift. This undoes that in the finished sum.
  static constexpr float kFieldUnit = 1.0F / (1 << (32 - Bits));

  struct Line {
    const std::byte* weights;
    const float* scales;
    float* sums;
  };

  static constexpr int64_t Bytes(int64_t weights) { return CeilDiv(weights, 8 / Bits); }

  /// Gives each lane its run's scale. Reads four scales.
  static HWY_INLINE Floats Spread(const float* scales) {
    if constexpr (kStep <= kScaleRun) {
      return *scales;
    } else {
      const Words run = Words::Iota() >> (Bits == 4 ? 2 : 3);
      const auto four = hn::BitCast(Tag<int32_t>(), hn::LoadDup128(Tag<float>(), scales));
      return Words(hn::TableLookupBytes(four, (run * 0x04040404 + 0x03020100).raw)).Bits<float>();
    }
  }

  /// Fills `to` with [steps, fields, lanes] from the first row of `a`, padded with zeros.
  static void Arrange(const InputMatrix& a, int64_t depth, float* to) {
    Widen(a, 1, depth, to, 0);
    std::fill(to + depth, to + RoundUp(depth, kStep), 0.0F);
    for (float* step = to; step < to + depth; step += kStep) {
      std::array<float, kStep> values;
      std::copy_n(step, kStep, values.begin());
      for (int lane = 0; lane < kWidth; ++lane) {
        for (int field = 0; field < kFields; ++field) step[field * kWidth + lane] = values[lane * kFields + field];
      }
    }
  }

  /// Fills `to` with [columns, runs].
  static void WidenScales(const Dequantization& rule, int64_t column, int64_t columns, int64_t runs, float* to) {
    const InputMatrix scale = rule.scale.From(0, column).Transposed();
    if (rule.group == kScaleRun && scale.column_stride == 1 && scale.row_stride == runs) {
      const auto* next = static_cast<const uint16_t*>(scale.data) + scale.Index(columns, 0);
      for (int64_t i = 0; i < columns * runs; i += 32) __builtin_prefetch(next + i);
      return Widen(scale, 1, columns * runs, to, 0);
    }
    const int64_t group_runs = CeilDiv(rule.group, kScaleRun);
    const int64_t groups = CeilDiv(runs, group_runs);
    Widen(scale, columns, groups, to, runs);
    for (float* line = to; group_runs > 1 && line != to + columns * runs; line += runs) {
      for (int64_t g = groups - 1; g >= 0; --g) {
        std::fill(line + g * group_runs, line + std::min(runs, (g + 1) * group_runs), float{line[g]});
      }
    }
  }

  template <int Index>
  static HWY_INLINE Floats Field(Words words) {
    if constexpr (Bits == 4) {
      if constexpr (Index % 2 == 0) words = hn::ShiftLeft<4>(words.raw);
      words = words & ~0x0F0F0F0F;
    }
    return hn::ConvertTo(Tag<float>(), TopByte<Index * Bits / 8>(words).raw);
  }

  /// In each lane, the products of its weights and their activations. Two chains wait less than one.
  static HWY_INLINE Floats SumOfStep(const float* a, Words words) {
    std::array sums{Field<0>(words) * Load(a), Field<1>(words) * Load(a + kWidth)};
    Unroll<kFields - 2>(
        [&](auto i) HWY_ATTR { sums[i % 2] = MulAdd(Field<i + 2>(words), Load(a + (i + 2) * kWidth), sums[i % 2]); });
    return sums[0] + sums[1];
  }

  [[gnu::flatten, gnu::noinline]] static void Dot(const float* a, std::array<Line, kLines> lines, int64_t pitch,
                                                  int64_t depth, int64_t columns) {
    constexpr int kPrefetchBytes = 512;
    const int64_t runs = CeilDiv(depth, kScaleRun);
    const int64_t steps = depth / kStep;
    const int64_t rest = depth % kStep;
    const auto scales_of = [&](int line, uint64_t step)
                               HWY_ATTR { return Spread(lines[line].scales + step * kStep / kScaleRun); };
    for (int64_t column = 0; column < columns; ++column) {
      std::array<Floats, kLines> sums;
      Unroll<kLines>([&](auto j) HWY_ATTR { sums[j] = 0.0F; });
      for (int64_t s = 0; s < steps; ++s) {
        Unroll<kLines>([&](auto j) HWY_ATTR {
          const std::byte* weights = lines[j].weights + s * Bytes(kStep);
          __builtin_prefetch(weights + kPrefetchBytes);
          const Words words = Load(reinterpret_cast<const int32_t*>(weights));
          sums[j] = MulAdd(SumOfStep(a + s * kStep, words), scales_of(j, s), sums[j]);
        });
      }
      if (rest > 0) {
        const Mask<float> real = Floats::Iota() < static_cast<float>(CeilDiv(rest, kFields));
        Unroll<kLines>([&](auto j) HWY_ATTR {
          std::array<int32_t, kWidth> words{};
          std::memcpy(words.data(), lines[j].weights + steps * Bytes(kStep), Bytes(rest));
          sums[j] = MulAdd(SumOfStep(a + steps * kStep, Load(words.data())), Select(real, scales_of(j, steps), 0.0F),
                           sums[j]);
        });
      }
      Unroll<kLines>([&](auto j) HWY_ATTR {
        lines[j].sums[column] = SumOfLanes(sums[j]) * kFieldUnit;
        lines[j].weights += pitch;
        lines[j].scales += runs;
      });
    }
  }

  static void MultiplyBlock(const Product& product, FloatRows a, const Block& block) {
    const auto* const weights = static_cast<const std::byte*>(product.b.data) + Bytes(product.b.Index(0, block.column));
    const int64_t pitch = Bytes(product.b.column_stride);
    const int64_t runs = CeilDiv(product.k, kScaleRun);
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
        lines[j] = {weights + column * pitch, scales, sums + column};
      }
      for (int64_t i = 0; i < block.rows; ++i) {
        Dot(a.data + i * a.pitch, lines, pitch, product.k, columns);
        for (Line& line : lines) line.sums += block.columns;
      }
    }
    WriteResult(product, block, {sums, block.columns});
  }
};

void Multiply(const Product& product, int threads) {
  (product.b.dtype == ACL_INT4 ? QuantizedDots<4>::Multiply : QuantizedDots<8>::Multiply)(product, threads);
}

}  // namespace
}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::kernel {

void MultiplyQuantizedDots(const Product& product, int threads) { FOOTHILL_DISPATCH(Multiply)(product, threads); }

}  // namespace foothill::kernel
#endif
