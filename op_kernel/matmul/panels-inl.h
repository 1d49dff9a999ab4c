// Copies a block of b into panels of f32, each of which a tile then reads as one stream.
#if defined(FOOTHILL_MATMUL_PANELS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_MATMUL_PANELS_INL_H
#undef FOOTHILL_MATMUL_PANELS_INL_H
#else
#define FOOTHILL_MATMUL_PANELS_INL_H
#endif

#include <algorithm>
#include <array>

#include "op_kernel/matmul/matrix_io.h"
#include "op_kernel/matmul/tile-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {

/// Whole panels from contiguous rows. It goes row by row, as memory is slow to deliver one line of each.
template <class T>
void PackRows(const T* from, int64_t pitch, int64_t depth, int64_t columns, float* panels) {
  constexpr int64_t kAhead = 8;  // rows
  for (int64_t row = 0; row < depth; ++row, from += pitch) {
    for (int64_t j = 0; j < columns; j += kPanel) {
      float* to = panels + j * depth + row * kPanel;
      Unroll<2>([&](auto i) HWY_ATTR {
        Store(Load(from + j + i * kLanes<T>), to + i * kLanes<T>);
        __builtin_prefetch(from + kAhead * pitch + j + i * kLanes<T>);
      });
    }
  }
}

/// Turns the whole numbers in a panel, which is `part` of b, into the weights that they stand for.
inline void Dequantize(const Dequantization& rule, const Block& part, float* panel) {
  std::array<float, kPanel> scale{};
  std::array<float, kPanel> shift{};
  for (int64_t row = 0; row < part.rows;) {
    const int64_t group = (part.row + row) / rule.group;
    Widen(rule.scale.From(group, part.column), 1, part.columns, scale.data(), 0);
    if (rule.shift.data != nullptr) Widen(rule.shift.From(group, part.column), 1, part.columns, shift.data(), 0);
    for (const int64_t end = std::min(part.rows, (group + 1) * rule.group - part.row); row < end; ++row) {
      for (int j = 0; j < kPanel; j += kLanes<float>) {
        float* weights = panel + row * kPanel + j;
        Store((Load(weights) + Load(&shift[j])) * Load(&scale[j]), weights);
      }
    }
  }
}

/// Fills dense panels of [part.rows, kPanel] with `part` of b, and the missing columns with zeros.
inline void PackPanels(const Product& product, const Block& part, float* panels) {
  const InputMatrix b = product.b.From(part.row, part.column);
  int64_t j = 0;
  if (b.column_stride == 1 && product.dequantization == nullptr && part.columns >= kPanel) {
    j = part.columns / kPanel * kPanel;
    VisitDtype(FloatElements(), b.dtype, [&]<class T>(T /*type*/) {
      PackRows(static_cast<const T*>(b.data) + b.offset, b.row_stride, part.rows, j, panels);
    });
  }
  for (; j < part.columns; j += kPanel) {
    float* panel = panels + j * part.rows;
    const int64_t columns = std::min<int64_t>(kPanel, part.columns - j);
    if (columns < kPanel) std::fill_n(panel, part.rows * kPanel, 0.0F);
    Widen(b.From(0, j), part.rows, columns, panel, kPanel);
    if (product.dequantization != nullptr) {
      Dequantize(*product.dequantization, {part.row, part.column + j, part.rows, columns}, panel);
    }
  }
}

}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
