// Products that f32 cannot hold. They are rare, so tiles are converted on the way in and the loops are left to the
// compiler.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <limits>
#include <type_traits>

#include "op_kernel/matmul/float_exceptions.h"
#include "op_kernel/matmul/matrix_io.h"
#include "op_kernel/matmul/methods.h"
#include "op_kernel/tile/tile_io.h"
#include "runtime/scratch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "op_kernel/matmul/wide.cpp"
#include <hwy/foreach_target.h>

#include "op_kernel/simd/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {
namespace {

constexpr int64_t kSide = 64;  // of a tile
constexpr int64_t kArea = kSide * kSide;

/// Reads tiles of a matrix as dense arrays of T, which need not be aligned.
template <class T>
class Tiles {
 public:
  explicit Tiles(const InputMatrix& matrix)
      : matrix_(matrix),
        scratch_(TileStage::ScratchBytesFor(kArea)),
        reader_(matrix.data, {matrix.dtype, op::kDtypeOf<T>, op::kDtypeOf<T>},
                {matrix.row_stride, matrix.column_stride}, scratch_.data(), kArea) {}

  const void* Read(const Block& tile) {
    return reader_.Read(matrix_.Index(tile.row, tile.column), {tile.rows, tile.columns});
  }

 private:
  InputMatrix matrix_;
  ScratchBytes scratch_;
  TileReader reader_;
};

/// Fills `to` with the weights that a tile of a quantised b stands for.
void Dequantize(const Product& product, const Block& tile, double* to) {
  const Dequantization& rule = *product.dequantization;
  std::array<float, kSide> scale;
  std::array<float, kSide> shift{};
  const Scratch<float> wholes(kArea);
  Widen(product.b.From(tile.row, tile.column), tile.rows, tile.columns, wholes.data(), tile.columns);
  for (int64_t i = 0; i < tile.rows; ++i) {
    const int64_t group = (tile.row + i) / rule.group;
    Widen(rule.scale.From(group, tile.column), 1, tile.columns, scale.data(), 0);
    if (rule.shift.data != nullptr) Widen(rule.shift.From(group, tile.column), 1, tile.columns, shift.data(), 0);
    for (int64_t j = 0; j < tile.columns; ++j) {
      to[i * tile.columns + j] = (double{wholes[i * tile.columns + j]} + shift[j]) * scale[j];
    }
  }
}

/// Fills the dense `sums` with a block of a b, whose elements are read as T.
template <class T, class Sum>
void SumBlock(const Product& product, const Block& block, Sum* sums) {
  Tiles<T> left(product.a);
  Tiles<T> right(product.dequantization == nullptr ? product.b : InputMatrix{});
  const Scratch<double> weights(kArea);
  const int64_t columns = block.columns;
  std::fill_n(sums, block.rows * columns, Sum{});
  for (int64_t first = 0; first < product.k; first += kSide) {
    const int64_t depth = std::min(kSide, product.k - first);
    const Block of_b{first, block.column, depth, columns};
    if (product.dequantization != nullptr) Dequantize(product, of_b, weights.data());
    const void* const a = left.Read({block.row, first, block.rows, depth});
    const void* const b = product.dequantization != nullptr ? weights.data() : right.Read(of_b);
    for (int64_t i = 0; i < block.rows; ++i) {
      std::array<Sum, kSide> row{};
      for (int64_t k = 0; k < depth; ++k) {
        const Sum factor = ReadElement<T>(a, i * depth + k);
        for (int64_t j = 0; j < columns; ++j) row[j] += factor * ReadElement<T>(b, k * columns + j);
      }
      for (int64_t j = 0; j < columns; ++j) sums[i * columns + j] += row[j];
    }
  }
}

/// Turns a block of a b into that of c.
template <class Sum>
void ScaleAndAddBias(const Product& product, const Block& block, Sum* sums) {
  const int64_t count = block.rows * block.columns;
  for (int64_t i = 0; i < count; ++i) sums[i] *= product.alpha;
  if (product.bias.data == nullptr) return;
  Tiles<double> tiles(product.bias);
  const void* const bias = tiles.Read(block);
  for (int64_t i = 0; i < count; ++i) sums[i] += Sum{product.beta} * ReadElement<double>(bias, i);
}

/// Fills the dense `results` with a block of c. Those that may have left the range of f64 on the way are worked out
/// again in long double, whose exponent is wider on x86-64 and AArch64.
void ComputeFloats(const Product& product, const Block& block, double* results) {
  const int64_t count = block.rows * block.columns;
  const int overflow = RaisedBy(FE_OVERFLOW, [&] {
    SumBlock<double>(product, block, results);
    ScaleAndAddBias(product, block, results);
  });
  if (product.c.dtype != ACL_DOUBLE || (overflow == 0 && std::abs(product.alpha) <= 1)) return;

  // An alpha above 1 magnifies what underflow has lost.
  const double least = std::abs(product.alpha) > 1 ? std::abs(product.alpha) * std::numeric_limits<double>::min() : 0;
  const auto is_sound = [least](double x) { return std::isfinite(x) && std::abs(x) >= least; };
  if (std::all_of(results, results + count, is_sound)) return;
  const Scratch<long double> extended(count);
  SumBlock<double>(product, block, extended.data());
  ScaleAndAddBias(product, block, extended.data());
  for (int64_t i = 0; i < count; ++i) {
    if (!is_sound(results[i])) results[i] = static_cast<double>(extended[i]);
  }
}

template <class T>
void MultiplyBlock(const Product& product, const Block& block) {
  const Scratch<T> results(kArea);
  if constexpr (std::is_integral_v<T>) {
    SumBlock<T>(product, block, results.data());
  } else {
    ComputeFloats(product, block, results.data());
  }
  const OutputMatrix& c = product.c;
  const ScratchBytes scratch(TileStage::ScratchBytesFor(kArea));
  TileWriter(c.data, {op::kDtypeOf<T>, op::kDtypeOf<T>, c.dtype}, {c.row_stride, c.column_stride}, false,
             scratch.data(), kArea)
      .Write(results.data(), c.Index(block.row, block.column), {block.rows, block.columns});
}

void Multiply(const Product& product, int threads) {
  const aclDataType sums = op::kFloats.Contains(product.c.dtype) ? ACL_DOUBLE : product.c.dtype;
  const auto multiply =
      VisitDtype(TypeList<double, int32_t, int64_t>(), sums, []<class T>(T) { return &MultiplyBlock<T>; });
  ForEachBlock(product.m, product.n, {8, 16, kSide, kSide}, threads,
               [&](const Block& block) { multiply(product, block); });
}

}  // namespace
}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::kernel {

void MultiplyWide(const Product& product, int threads) { FOOTHILL_DISPATCH(Multiply)(product, threads); }

}  // namespace foothill::kernel
#endif
