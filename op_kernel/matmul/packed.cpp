// A block of b is packed to stay in the L2 cache; strips of a, each small enough for L1, then pass over it.
#include <algorithm>
#include <array>
#include <utility>

#include "op_kernel/matmul/matrix_io.h"
#include "op_kernel/matmul/methods.h"
#include "runtime/parallel.h"
#include "runtime/scratch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "op_kernel/matmul/packed.cpp"
#include <hwy/foreach_target.h>

#include "op_kernel/matmul/transpose-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {
namespace {

constexpr int kWidth = kLanes<float>;
constexpr int kTileRows = 6;
constexpr int kPanel = 2 * kWidth;  // columns
constexpr int64_t kMostDepth = 640;
constexpr int64_t kMostRows = 86 * kTileRows;
constexpr int64_t kMostColumns = 96;
constexpr int64_t kStripRows = 8 * kTileRows;  // of a, converted at a time; a multiple of every vector's width

struct Tile {
  FloatRows a;
  const float* panel;
  int64_t depth;
  float* c;
  int64_t c_pitch;
  float alpha;
  bool accumulate;
};

template <int Rows, int Vectors>
[[gnu::flatten]] void MultiplyTile(const Tile& tile) {
  std::array<Vec<float>, Rows * Vectors> sums;
  Unroll<Rows * Vectors>([&](auto i) HWY_ATTR { sums[i] = 0.0F; });
  Unroll<Rows>([&](auto i) { __builtin_prefetch(tile.c + i * tile.c_pitch + kWidth, 1); });
  const float* a = tile.a.data;
  const int64_t pitch = tile.a.pitch;
  const float* const end = tile.panel + tile.depth * kPanel;
#pragma GCC unroll 4
  for (const float* b = tile.panel; b != end; b += kPanel, ++a) {
    std::array<Vec<float>, Vectors> weights;
    Unroll<Vectors>([&](auto j) HWY_ATTR { weights[j] = Load(b + j * kWidth); });
    Unroll<Rows>([&](auto i) HWY_ATTR {
      const Vec<float> value = a[i * pitch];
      Unroll<Vectors>([&](auto j)
                          HWY_ATTR { sums[i * Vectors + j] = MulAdd(value, weights[j], sums[i * Vectors + j]); });
    });
  }
  const Tile out = tile;  // which the stores cannot alias
  Unroll<Rows * Vectors>([&](auto i) HWY_ATTR {
    float* to = out.c + i / Vectors * out.c_pitch + i % Vectors * kWidth;
    Store(out.accumulate ? MulAdd(sums[i], out.alpha, Load(to)) : sums[i] * out.alpha, to);
  });
}

template <int... Row>
constexpr auto TileKernels(std::integer_sequence<int, Row...> /*rows*/) {
  return std::array{std::array{MultiplyTile<Row + 1, 1>, MultiplyTile<Row + 1, 2>}...};
}
constexpr auto kTileKernels = TileKernels(std::make_integer_sequence<int, kTileRows>());

/// Turns the whole numbers in a panel, which starts at (first, column) of b, into the weights that they stand for.
void Dequantize(const Dequantization& rule, int64_t first, int64_t column, int64_t depth, int64_t columns,
                float* panel) {
  std::array<float, kPanel> scale{};
  std::array<float, kPanel> shift{};
  for (int64_t row = 0; row < depth;) {
    const int64_t group = (first + row) / rule.group;
    Widen(rule.scale.From(group, column), 1, columns, scale.data(), 0);
    if (rule.shift.data != nullptr) Widen(rule.shift.From(group, column), 1, columns, shift.data(), 0);
    for (const int64_t end = std::min(depth, (group + 1) * rule.group - first); row < end; ++row) {
      for (int j = 0; j < kPanel; j += kWidth) {
        float* weights = panel + row * kPanel + j;
        Store((Load(weights) + Load(&shift[j])) * Load(&scale[j]), weights);
      }
    }
  }
}

void PackPanels(const Product& product, const Block& block, int64_t first, int64_t depth, float* panels) {
  for (int64_t j = 0; j < block.columns; j += kPanel) {
    float* panel = panels + j * depth;
    const int64_t columns = std::min<int64_t>(kPanel, block.columns - j);
    if (columns < kPanel) std::fill_n(panel, depth * kPanel, 0.0F);
    Widen(product.b.From(first, block.column + j), depth, columns, panel, kPanel);
    if (product.dequantization) Dequantize(*product.dequantization, first, block.column + j, depth, columns, panel);
  }
}

/// `strip` is the first tile of [rows, columns].
void MultiplyStrip(const Tile& strip, int64_t rows, int64_t columns) {
  Tile tile = strip;
  for (int64_t i = 0; i < rows; i += kTileRows) {
    const auto& kernels = kTileKernels[std::min<int64_t>(kTileRows, rows - i) - 1];
    tile.a.data = strip.a.data + i * strip.a.pitch;
    for (int64_t j = 0; j < columns; j += kPanel) {
      tile.panel = strip.panel + j * strip.depth;
      tile.c = strip.c + i * strip.c_pitch + j;
      kernels[columns - j > kWidth ? 1 : 0](tile);
    }
  }
}

void MultiplyBlock(const Product& product, const Block& block) {
  const OutputMatrix c = product.c.From(block.row, block.column);
  const bool in_place =
      c.dtype == ACL_FLOAT && c.column_stride == 1 && product.n % kWidth == 0 && product.bias.data == nullptr;
  const int64_t passes = std::max<int64_t>(1, CeilDiv(product.k, kMostDepth));
  const int64_t step = RoundUp(CeilDiv(product.k, passes), 16);
  const int64_t width = RoundUp(block.columns, kPanel);
  const int64_t strip_rows = product.a.column_stride == 1 ? kTileRows : kStripRows;
  const int64_t kept_rows = in_place ? 0 : passes == 1 ? strip_rows : block.rows;

  const Scratch<float> scratch(step * (width + strip_rows) + kept_rows * width);
  float* const panels = scratch.data();
  float* const strip = panels + step * width;
  float* const kept = strip + step * strip_rows;
  for (int64_t pass = 0; pass < passes; ++pass) {
    const int64_t first = std::min(product.k, pass * step);
    const int64_t depth = std::min(step, product.k - first);
    PackPanels(product, block, first, depth, panels);
    for (int64_t i = 0; i < block.rows; i += strip_rows) {
      const int64_t rows = std::min(strip_rows, block.rows - i);
      const FloatRows a = AsFloatRows(product.a.From(block.row + i, first), rows, depth, strip, step);
      if (in_place) {
        float* to = static_cast<float*>(c.data) + c.Index(i, 0);
        MultiplyStrip({a, panels, depth, to, c.row_stride, product.alpha, pass > 0 || product.accumulate}, rows,
                      block.columns);
      } else {
        float* sums = kept + (passes == 1 ? 0 : i * width);
        MultiplyStrip({a, panels, depth, sums, width, 1, pass > 0}, rows, block.columns);
        if (pass == passes - 1) WriteResult(product, {block.row + i, block.column, rows, block.columns}, {sums, width});
      }
    }
  }
}

void Multiply(const Product& product, int threads) {
  // A shallow product has room for wider blocks, which write longer runs of c.
  const int64_t most_columns = kMostColumns * std::clamp<int64_t>(kMostDepth / (product.k + 1), 1, 6);
  ForEachBlock(product.m, product.n, {kTileRows, kPanel, kMostRows, most_columns}, threads,
               [&](const Block& block) { MultiplyBlock(product, block); });
}

}  // namespace
}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::kernel {

void MultiplyPacked(const Product& product, int threads) { FOOTHILL_DISPATCH(Multiply)(product, threads); }

}  // namespace foothill::kernel
#endif
