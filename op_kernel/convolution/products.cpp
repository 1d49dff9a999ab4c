#include "op_kernel/convolution/products.h"

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "op_kernel/convolution/products.cpp"
#include <hwy/foreach_target.h>

#include "op_kernel/matmul/finite-inl.h"
#include "op_kernel/matmul/tile-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {
namespace {

constexpr int kWidth = kLanes<float>;

int64_t PanelColumns() { return kPanel; }

/// Where Count lines start, from number `first` on. Missing ones repeat the last.
template <int Count>
HWY_INLINE std::array<const float*, Count> Lines(const float* data, std::span<const int32_t> offsets, int64_t first) {
  std::array<const float*, Count> lines;
  Unroll<Count>([&](auto i) { lines[i] = data + offsets[std::min<int64_t>(first + i, std::ssize(offsets) - 1)]; });
  return lines;
}

template <int Vectors, bool Depthwise>
[[gnu::flatten]] void MultiplyPanelAs(PanelProduct product) {
  const OffsetMatrix& a = product.a;
  for (int64_t row = 0; row < std::ssize(a.rows); row += kTileRows) {
    const auto lines = Lines<kTileRows>(a.data, a.rows, row);
    SumTile<kTileRows, Vectors>(
        std::ssize(a.columns),
        [&](Floats sum, int i, int j, int64_t k) HWY_ATTR {
          const float* element = lines[i] + a.columns[k];
          return MulAdd(Depthwise ? Load(element + j * kWidth) : Floats(*element),
                        Load(product.panel + k * product.columns + j * kWidth), sum);
        },
        [&](Floats sum, int i, int j) HWY_ATTR {
          if (row + i >= std::ssize(a.rows)) return;
          float* to = product.sums + (row + i) * product.pitch + j * kWidth;
          Store(sum + Load(product.start != nullptr ? product.start + j * kWidth : to), to);
        });
  }
}

void MultiplyPanel(const PanelProduct& product) {
  if (product.depthwise) return MultiplyPanelAs<2, true>(product);
  (product.columns > kWidth ? MultiplyPanelAs<2, false> : MultiplyPanelAs<1, false>)(product);
}

template <int Rows, int Vectors>
[[gnu::flatten]] void MultiplyRunAs(RunProduct product, int64_t row) {
  static_assert(Vectors * kWidth <= kTileSlack);
  const std::span<const int32_t> taps = product.patches.columns;
  const float* const weights = product.weights + row * std::ssize(taps);
  const int64_t last = product.patches.rows.back();
  for (int64_t place = 0; place <= last; place += Vectors * kWidth) {
    const float* const elements = product.patches.data + place;
    SumTile<Rows, Vectors>(
        std::ssize(taps),
        [&](Floats sum, int i, int j, int64_t k)
            HWY_ATTR { return MulAdd(Load(elements + taps[k] + j * kWidth), weights[i * std::ssize(taps) + k], sum); },
        [&](Floats sum, int i, int j) HWY_ATTR {
          float* to = product.sums + (row + i) * product.pitch + place + j * kWidth;
          Store(sum + (product.start != nullptr ? Floats(product.start[row + i]) : Load(to)), to);
        });
  }
}

void MultiplyRun(const RunProduct& product) {
  int64_t row = 0;
  for (; row + 3 <= product.rows && row + 4 != product.rows; row += 3) MultiplyRunAs<3, 3>(product, row);
  for (; row + 2 <= product.rows; row += 2) MultiplyRunAs<2, 4>(product, row);
  if (row < product.rows) MultiplyRunAs<1, 8>(product, row);
}

[[gnu::flatten]] void AddDots(const float* factors, const OffsetMatrix& patches, int64_t width, float* sums) {
  constexpr int kTaps = 9;
  for (int64_t tap = 0; tap < std::ssize(patches.columns); tap += kTaps) {
    const auto lines = Lines<kTaps>(patches.data, patches.columns, tap);
    std::array<Floats, kTaps> dots;
    Unroll<kTaps>([&](auto i) HWY_ATTR { dots[i] = 0.0F; });
    for (int64_t place = 0; place < std::ssize(patches.rows); place += width) {
      ForEachPack<float>(width, [&](int64_t j, int64_t count) HWY_ATTR {
        const auto load = [count](const float* from) HWY_ATTR {
          return count == kWidth ? Load(from) : Select(Floats::Iota() < static_cast<float>(count), Load(from), 0.0F);
        };
        const Floats factor = load(factors + place + j);
        const int64_t offset = patches.rows[place] + j;
        Unroll<kTaps>([&](auto i) HWY_ATTR { dots[i] = MulAdd(factor, load(lines[i] + offset), dots[i]); });
      });
    }
    Unroll<kTaps>([&](auto i) HWY_ATTR {
      if (tap + i < std::ssize(patches.columns)) sums[tap + i] += SumOfLanes(dots[i]);
    });
  }
}

}  // namespace
}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::kernel {

int64_t PanelColumns() { return FOOTHILL_DISPATCH(PanelColumns)(); }

void Multiply(const PanelProduct& product) { FOOTHILL_DISPATCH(MultiplyPanel)(product); }

void Multiply(const RunProduct& product) { FOOTHILL_DISPATCH(MultiplyRun)(product); }

void AddDots(const float* factors, const OffsetMatrix& patches, int64_t width, float* sums) {
  FOOTHILL_DISPATCH(AddDots)(factors, patches, width, sums);
}

bool AreFinite(const float* values, int64_t rows, int64_t columns, int64_t pitch) {
  return FOOTHILL_DISPATCH(AreFinite)(values, rows, columns, pitch);
}

}  // namespace foothill::kernel
#endif
