#include "op_kernel/pooling/pool.h"

#include <limits>

#include "runtime/scratch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "op_kernel/pooling/pool.cpp"
#include <hwy/foreach_target.h>

#include "op_kernel/simd/math-inl.h"
#include "op_kernel/window/fold-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {
namespace {

/// Combines the elements of each window, then lets `finish(tile, box, order)` amend the tile before it is written.
template <class T, class Lane, class Combine, class Finish>
void Pool(const PoolTiling& tiling, const T* input, void* output, Lane identity, const Combine& combine,
          const Finish& finish) {
  const Sweep sweep(tiling.window, tiling.input);
  sweep.ForEachTile([&](const Box& box) {
    const Scratch<Lane> tile(Volume(box.extent) + kLanes<Lane>);
    const ImageIndex strides = sweep.order.Pack(box.extent);
    FillTile(tile.data(), Volume(box.extent), identity);
    ForEachIndex(tiling.window.TapsInside(box), [&](const ImageIndex& tap) {
      FoldTap(tile.data(), strides, sweep.order, input, tiling.window.OverlapOf(box, tap, tiling.input.strides),
              combine);
    });
    finish(tile.data(), box, sweep.order);
    WriteBox(output, tiling.output, box, sweep.order, op::kDtypeOf<Lane>, tile.data());
  });
}

void MaxPool(const PoolTiling& tiling, const void* input, void* output) {
  VisitDtype(TypeList<Float16, BFloat16, float, int32_t, int64_t>(), tiling.input.dtype, [&]<class T>(T) {
    using Lane = typename Pack<T>::Lane;
    using Limits = std::numeric_limits<Lane>;
    Lane lowest = Limits::has_infinity ? -Limits::infinity() : Limits::lowest();
    if constexpr (std::is_same_v<T, int32_t>) {  // a narrower output must not wrap it
      VisitDtype(TypeList<int8_t, uint8_t, int16_t, uint16_t, int32_t>(), tiling.output.dtype,
                 [&]<class Out>(Out) { lowest = Lane{std::numeric_limits<Out>::lowest()}; });
    }
    Pool(
        tiling, static_cast<const T*>(input), output, lowest,
        [](Vec<Lane> most, Vec<Lane> x, int64_t /*channel*/) { return Max(most, x); }, [](const auto&...) {});
  });
}

void DivideByCounts(const AveragePoolTiling& tiling, float* tile, const Box& box, const AxisOrder& order) {
  const auto count = [&](int i, int64_t at) { return static_cast<float>(tiling.DivisorAlong(i, box.first[i] + at)); };
  const int64_t columns = box.extent[order.column()];
  const Scratch<float> counts(columns);
  for (int64_t i = 0; i < columns; ++i) counts[i] = count(order.column(), i);
  order.ForEachBlock(box.extent, [&](const ImageIndex& at) {
    float outer = 1;
    for (int level = 0; level < kImageAxes - 2; ++level) outer *= count(order.axes[level], at[order.axes[level]]);
    for (int64_t row = 0; row < box.extent[order.row()]; ++row, tile += columns) {
      const float factor = outer * count(order.row(), row);
      if (columns >= kLanes<float>) {
        FoldRun(tile, columns, [&](Vec<float> sum, int64_t i) { return sum / (Load(&counts[i]) * factor); });
      } else {
        for (int64_t i = 0; i < columns; ++i) tile[i] /= counts[i] * factor;
      }
    }
  });
}

void AveragePool(const AveragePoolTiling& tiling, const void* input, void* output) {
  VisitDtype(FloatElements(), tiling.input.dtype, [&]<class T>(T) {
    Pool(
        tiling, static_cast<const T*>(input), output, 0.0F,
        [](Vec<float> sum, Vec<float> x, int64_t /*channel*/) { return sum + x; },
        [&](float* tile, const Box& box, const AxisOrder& order) { DivideByCounts(tiling, tile, box, order); });
  });
}

}  // namespace
}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::kernel {

void MaxPool(const PoolTiling& tiling, const void* input, void* output) {
  FOOTHILL_DISPATCH(MaxPool)(tiling, input, output);
}

void AveragePool(const AveragePoolTiling& tiling, const void* input, void* output) {
  FOOTHILL_DISPATCH(AveragePool)(tiling, input, output);
}

}  // namespace foothill::kernel
#endif
