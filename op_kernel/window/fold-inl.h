// The inner loops of sliding-window kernels: one tap of every position in a tile.
#if defined(FOOTHILL_WINDOW_FOLD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_WINDOW_FOLD_INL_H
#undef FOOTHILL_WINDOW_FOLD_INL_H
#else
#define FOOTHILL_WINDOW_FOLD_INL_H
#endif

#include <array>

#include "op_kernel/simd/memory-inl.h"
#include "op_kernel/window/window.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {

/// Elements `step` apart. Lanes past `count` repeat the last.
template <class T>
HWY_INLINE Pack<T> LoadSpaced(const T* from, int64_t step, int64_t count = kLanes<T>) {
  std::array<T, kLanes<T>> lanes;
  for (int64_t i = 0; i < kLanes<T>; ++i) lanes[i] = ReadElement<T>(from, std::min(i, count - 1) * step);
  return Load(lanes.data());
}

/// Every second element, touching nothing after the last.
template <class T>
HWY_INLINE Pack<T> LoadAlternate(const T* from) {
#if HWY_TARGET == HWY_SCALAR
  return Load(from);
#else
  const Tag<typename Pack<T>::Lane> tag;
  return hn::ConcatEven(tag, hn::DupOdd(Load(from + kLanes<T> - 1).raw), Load(from).raw);
#endif
}

/// to[i] = combine(to[i], i) for at least one vector of values. A ragged end is a whole vector that overlaps the one
/// before, worked out first so that no value is combined twice.
template <class Lane, class Combine>
HWY_INLINE void FoldRun(Lane* to, int64_t count, const Combine& combine) {
  const int64_t last = count - kLanes<Lane>;
  const Vec<Lane> end = combine(Load(to + last), last);
  for (int64_t i = 0; i < last; i += kLanes<Lane>) Store(combine(Load(to + i), i), to + i);
  Store(end, to + last);
}

/// Sets each value of `tile` within `overlap` to `combine(value, element of the image, channel)`, where the channel is
/// that of the first lane, counted from the tile's corner. The tile is contiguous along the order's columns, and is
/// followed by a spare vector.
template <class T, class Lane, class Combine>
[[gnu::flatten]] void FoldTap(Lane* tile, const ImageIndex& tile_strides, const AxisOrder& order, const T* image,
                              const Overlap& overlap, const Combine& combine) {
  if (overlap.IsEmpty()) return;
  const int64_t rows = overlap.extent[order.row()];
  const int64_t count = overlap.extent[order.column()];
  const int64_t to_pitch = tile_strides[order.row()];
  const Pitch pitch{overlap.steps[order.row()], overlap.steps[order.column()]};
  const Pitch channels{order.row() == kChannelAxis ? 1 : 0, order.column() == kChannelAxis ? 1 : 0};
  Lane* const corner = tile + OffsetOf(overlap.first, tile_strides);

  const auto for_each_row = [&](const auto& fold) {
    order.ForEachBlock(overlap.extent, [&](const ImageIndex& at) {
      Lane* to = corner + OffsetOf(at, tile_strides);
      const T* from = image + overlap.source + OffsetOf(at, overlap.steps);
      const int64_t channel = at[kChannelAxis];
      for (int64_t row = 0; row < rows; ++row)
        fold(to + row * to_pitch, from + row * pitch.row, channel + row * channels.row);
    });
  };
  const auto fold_runs = [&](const auto& load) {
    for_each_row([&](Lane* to, const T* from, int64_t channel) {
      FoldRun(to, count,
              [&](Vec<Lane> value, int64_t i) { return combine(value, load(from, i), channel + i * channels.column); });
    });
  };

  if (count < kLanes<T>) {
    const Mask<Lane> inside = Vec<Lane>::Iota() < static_cast<Lane>(count);
    for_each_row([&](Lane* to, const T* from, int64_t channel) {
      const Vec<Lane> value = Load(to);
      Store(Select(inside, combine(value, LoadSpaced(from, pitch.column, count), channel), value), to);
    });
  } else if (pitch.column == 1) {
    fold_runs([](const T* from, int64_t i) { return Load(from + i); });
  } else if (pitch.column == 2) {
    fold_runs([](const T* from, int64_t i) { return LoadAlternate(from + 2 * i); });
  } else {
    fold_runs([&](const T* from, int64_t i) { return LoadSpaced(from + i * pitch.column, pitch.column); });
  }
}

/// Sets `count` values and what follows them, up to a whole vector.
template <class Lane>
HWY_INLINE void FillTile(Lane* tile, int64_t count, Lane value) {
  for (int64_t i = 0; i < count; i += kLanes<Lane>) Store(Vec<Lane>(value), tile + i);
}

}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
