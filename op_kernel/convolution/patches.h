// The elements under a window, as the matrix that a convolution and its weight's gradient multiply.
#pragma once

#include <cstdint>
#include <span>

#include "op_kernel/window/window.h"
#include "runtime/scratch.h"

namespace foothill::kernel {

/// Makes a tile a matrix with a row for each channel and a column for each position.
inline constexpr AxisOrder kByChannel{{kChannelAxis, kBatchAxis, kDepthAxis, kHeightAxis, kWidthAxis}};

/// Makes weights a matrix with a column for each output channel.
inline constexpr AxisOrder kFirstAxisLast{{kChannelAxis, kDepthAxis, kHeightAxis, kWidthAxis, kBatchAxis}};

/// Whether that many channels of an image are best copied side by side.
inline bool HasChannelsLast(const ImageLayout& image, int64_t channels) {
  return image.strides[kChannelAxis] == 1 && channels >= 8;
}

/// The floats after the last of a tile that products may touch: eight of the widest vectors.
inline constexpr int64_t kTileSlack = 128;

/// Element (i, j) is `data[rows[i] + columns[j]]`.
struct OffsetMatrix {
  const float* data;
  std::span<const int32_t> rows;
  std::span<const int32_t> columns;

  OffsetMatrix Transposed() const { return {data, columns, rows}; }
};

/// Holds part of an image in f32, with zeros for padding, so that a tap's elements for neighbouring positions are
/// neighbours. Taps that read the same elements from different positions share one copy, a plane: at a stride of 1
/// there is usually a single plane, and at 2 by 2 there are four.
class Patches {
 public:
  /// `most` bounds the channels and taps of a slice. The channels of `positions` are ignored. If `by_channel`, channels
  /// are innermost, and padded to whole panels.
  Patches(const Window& window, const ImageIndex& most, const Box& positions, bool by_channel);

  /// Whether a tile of `extent`, with channels innermost, needs no more than a few megabytes. Taps that share no planes
  /// multiply its size.
  static bool AreSmall(const Window& window, const ImageIndex& most, const ImageIndex& extent);

  /// Returns a matrix with a row for each position, and a column for each channel and tap in `slice`, which has extent
  /// 1 along the batch axis. It is valid until the next call.
  OffsetMatrix Gather(const ImageLayout& layout, const void* image, const Box& slice);

  /// From one position or channel to the next.
  const ImageIndex& strides() const { return planes_.strides; }

  /// The offset of the last position from the first.
  int64_t last_place() const { return rows_[Volume(positions_.extent) - 1]; }

 private:
  struct Planes {
    Planes(const Window& window, const ImageIndex& most, const Box& positions, bool by_channel);

    AxisOrder order;
    ImageIndex counts{1, 1, 1, 1, 1};  // a tap shares its plane with the one this much later,
    ImageIndex shifts{};               // which reads it this many positions further on
    Box reach;                         // the positions in a plane
    ImageIndex strides;
    int64_t size;
  };

  const Window& window_;
  Box positions_;
  Planes planes_;
  Scratch<float> values_;
  Scratch<int32_t> rows_;
  Scratch<int32_t> columns_;
};

}  // namespace foothill::kernel
