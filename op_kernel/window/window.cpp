#include "op_kernel/window/window.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <algorithm>

namespace foothill::kernel {
namespace {

/// How many of 0, step, 2 * step, ... lie below `limit`, up to `most`.
int64_t StepsBelow(int64_t limit, int64_t step, int64_t most) {
  if (limit <= 0) return 0;
  return std::min(step == 1 ? limit : CeilDiv(limit, step), most);
}

}  // namespace

ImageIndex Window::Each(int64_t WindowAxis::* member) const {
  ImageIndex values{};
  std::ranges::transform(axes, values.begin(), member);
  return values;
}

Box Window::TapsInside(const Box& positions) const {
  Box taps{};
  for (int i = 0; i < kImageAxes; ++i) {
    const WindowAxis& axis = axes[i];
    const int64_t last = positions.first[i] + positions.extent[i] - 1;
    taps.first[i] = StepsBelow(-axis.Source(last, 0), axis.dilation, axis.taps);
    taps.extent[i] =
        StepsBelow(axis.size - axis.Source(positions.first[i], 0), axis.dilation, axis.taps) - taps.first[i];
  }
  return taps;
}

Overlap Window::OverlapOf(const Box& positions, const ImageIndex& tap, const ImageIndex& image_strides) const {
  Overlap overlap{};
  for (int i = 0; i < kImageAxes; ++i) {
    const WindowAxis& axis = axes[i];
    const int64_t start = axis.Source(positions.first[i], tap[i]);
    overlap.first[i] = StepsBelow(-start, axis.stride, positions.extent[i]);
    overlap.extent[i] = StepsBelow(axis.size - start, axis.stride, positions.extent[i]) - overlap.first[i];
    if (overlap.extent[i] == 0) break;
    overlap.source += (start + overlap.first[i] * axis.stride) * image_strides[i];
    // A step past the whole image is never taken, and could overflow.
    overlap.steps[i] = std::min(axis.stride, axis.size) * image_strides[i];
  }
  return overlap;
}

int64_t Window::MostTapsInside() const {
  int64_t count = 1;
  for (const WindowAxis& axis : axes) count *= std::min(axis.taps, axis.size);
  return count;
}

std::string Window::Describe() const {
  const auto list = [&](int64_t WindowAxis::* member) {
    const ImageIndex values = Each(member);
    return absl::StrCat("[", absl::StrJoin(values.begin() + kDepthAxis, values.end(), ", "), "]");
  };
  return absl::StrCat("window ", list(&WindowAxis::taps), " at ", list(&WindowAxis::positions), " positions");
}

Sweep::Sweep(const Window& window, const ImageLayout& image) {
  constexpr int64_t kTileElements = 4096;
  constexpr int64_t kLongestRun = 256;  // leaves room for enough rows to transpose whole cache lines
  constexpr int64_t kShortRun = 8;

  grid.shape = window.Each(&WindowAxis::positions);
  const int64_t channels = grid.shape[kChannelAxis];
  const int64_t width = grid.shape[kWidthAxis];
  const bool by_channel =
      (image.strides[kChannelAxis] == 1 && channels >= kShortRun) || width < std::min(channels, kShortRun);
  order = (by_channel ? kChannelsLast : kRowMajor).For(grid.shape);

  ImageIndex most = grid.shape;
  if (grid.shape[order.row()] > 1) {
    most[order.column()] = CeilDiv(most[order.column()], CeilDiv(most[order.column()], kLongestRun));
  }
  // Positions further apart than the image is long share no taps, and all those in between would be tried in vain.
  for (int axis = kDepthAxis; axis < kImageAxes; ++axis) {
    if (window[axis].stride > window[axis].size) most[axis] = 1;
  }
  grid.tile = order.Fit(most, kTileElements);
  grain = std::max<int64_t>(1, GrainFor(Volume(grid.tile)) / window.MostTapsInside());
}

}  // namespace foothill::kernel
