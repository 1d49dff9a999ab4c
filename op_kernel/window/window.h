// The geometry of a window that slides over an image, as in convolution and pooling.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "op_kernel/window/box.h"
#include "runtime/parallel.h"

namespace foothill::kernel {

/// At each of `positions` places the window reads `taps` of an image's `size` elements, or the padding around them.
struct WindowAxis {
  int64_t size = 1;
  int64_t positions = 1;
  int64_t taps = 1;
  int64_t stride = 1;
  int64_t dilation = 1;
  int64_t pad_before = 0;
  int64_t pad_after = 0;

  int64_t Span() const { return (taps - 1) * dilation + 1; }

  /// Outside [0, size) for padding.
  int64_t Source(int64_t position, int64_t tap) const { return position * stride + tap * dilation - pad_before; }
};

/// The part of a box of positions for which one tap falls inside the image.
struct Overlap {
  ImageIndex first;  // counted from the box's corner
  ImageIndex extent;
  int64_t source;    // the image's element for `first`
  ImageIndex steps;  // through the image, from one position to the next

  bool IsEmpty() const { return Volume(extent) == 0; }
};

/// By image axis. Along batch and channel the window has one tap and a position for each element.
struct Window {
  std::array<WindowAxis, kImageAxes> axes;

  const WindowAxis& operator[](int axis) const { return axes[axis]; }
  WindowAxis& operator[](int axis) { return axes[axis]; }

  /// One member of each axis, as in `Each(&WindowAxis::taps)`.
  ImageIndex Each(int64_t WindowAxis::* member) const;

  /// The taps from the first to the last that meet the image at some of the positions. Dilations must be positive.
  Box TapsInside(const Box& positions) const;

  Overlap OverlapOf(const Box& positions, const ImageIndex& tap, const ImageIndex& image_strides) const;

  /// How many taps of one position can meet the image.
  int64_t MostTapsInside() const;

  std::string Describe() const;
};

/// How a kernel that treats channels apart walks the positions: in tiles that stay in the first-level cache, with
/// vectors along the width or along the channels.
struct Sweep {
  Sweep(const Window& window, const ImageLayout& image);

  /// Calls `visit(box)` for each tile, on any thread.
  template <class Visitor>
  void ForEachTile(const Visitor& visit) const {
    ParallelRanges(grid.Count(), grain, [&](int64_t begin, int64_t end) {
      for (int64_t number = begin; number < end; ++number) visit(grid[number]);
    });
  }

  AxisOrder order;
  BoxGrid grid;
  int64_t grain;
};

}  // namespace foothill::kernel
