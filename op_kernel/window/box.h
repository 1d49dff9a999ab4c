// Batches of images as five axes, and boxes within them.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>

#include "acl/acl_base.h"
#include "op_kernel/tile/block_copy.h"

namespace foothill::kernel {

/// Batch, channel, depth, height and width. An image of fewer dimensions has extent 1 on the first spatial axes.
inline constexpr int kImageAxes = 5;
inline constexpr int kBatchAxis = 0;
inline constexpr int kChannelAxis = 1;
inline constexpr int kDepthAxis = 2;
inline constexpr int kHeightAxis = 3;
inline constexpr int kWidthAxis = 4;

using ImageIndex = std::array<int64_t, kImageAxes>;

inline int64_t Volume(const ImageIndex& extent) { return extent[0] * extent[1] * extent[2] * extent[3] * extent[4]; }

inline int64_t OffsetOf(const ImageIndex& at, const ImageIndex& strides) {
  return std::inner_product(at.begin(), at.end(), strides.begin(), int64_t{0});
}

/// The stride of an axis of extent 1 is 0.
struct ImageLayout {
  aclDataType dtype;
  ImageIndex shape;
  ImageIndex strides;
};

struct Box {
  ImageIndex first;
  ImageIndex extent;
};

/// Calls `visit(at)` for each index in `box`, in row-major order.
template <class Visitor>
void ForEachIndex(const Box& box, const Visitor& visit) {
  if (Volume(box.extent) == 0) return;
  for (ImageIndex at = box.first;;) {
    visit(at);
    int axis = kWidthAxis;
    for (; ++at[axis] == box.first[axis] + box.extent[axis]; --axis) {
      if (axis == 0) return;
      at[axis] = box.first[axis];
    }
  }
}

/// The nesting of loops over a box, outermost first. The last two make a block of rows and columns.
struct AxisOrder {
  std::array<int, kImageAxes> axes;

  int row() const { return axes[kImageAxes - 2]; }
  int column() const { return axes[kImageAxes - 1]; }

  /// With the same columns, and the other axes of extent 1 moved outward so that blocks are as large as can be.
  AxisOrder For(const ImageIndex& extent) const;

  /// The strides of a dense tile.
  ImageIndex Pack(const ImageIndex& extent) const;

  /// A tile of at most `elements`, filled from the innermost axis outward, that cuts `shape` evenly.
  ImageIndex Fit(const ImageIndex& shape, int64_t elements) const;

  /// Calls `visit(at)` with the corner of each block.
  template <class Visitor>
  void ForEachBlock(const ImageIndex& extent, const Visitor& visit) const {
    ImageIndex at{};
    for (at[axes[0]] = 0; at[axes[0]] < extent[axes[0]]; ++at[axes[0]]) {
      for (at[axes[1]] = 0; at[axes[1]] < extent[axes[1]]; ++at[axes[1]]) {
        for (at[axes[2]] = 0; at[axes[2]] < extent[axes[2]]; ++at[axes[2]]) visit(at);
      }
    }
  }
};

inline constexpr AxisOrder kChannelsLast{{kBatchAxis, kDepthAxis, kHeightAxis, kWidthAxis, kChannelAxis}};
inline constexpr AxisOrder kRowMajor{{kBatchAxis, kChannelAxis, kDepthAxis, kHeightAxis, kWidthAxis}};

/// A shape cut into boxes, numbered in row-major order.
struct BoxGrid {
  ImageIndex shape;
  ImageIndex tile;

  int64_t Count() const;
  Box operator[](int64_t number) const;
};

/// CopyBlock for five axes, in whichever order suits the strides.
void CopyBox(void* to, const ImageIndex& to_strides, const void* from, const ImageIndex& from_strides,
             const ImageIndex& extent, int64_t element_size);

/// From `box` of an image to a tile of `dtype` that is dense in `order`, and back.
void ReadBox(const void* image, const ImageLayout& layout, const Box& box, const AxisOrder& order, aclDataType dtype,
             void* tile);
void WriteBox(void* image, const ImageLayout& layout, const Box& box, const AxisOrder& order, aclDataType dtype,
              const void* tile);

/// The same from a tile that has these strides, and few gaps.
void WriteBox(void* image, const ImageLayout& layout, const Box& box, const ImageIndex& tile_strides, aclDataType dtype,
              const void* tile);

}  // namespace foothill::kernel
