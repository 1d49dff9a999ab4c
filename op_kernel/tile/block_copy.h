// Moves a two-dimensional block of elements without looking at them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace foothill::kernel {

struct Extent {
  int64_t rows;
  int64_t columns;

  int64_t Count() const { return rows * columns; }
  bool operator==(const Extent&) const = default;
};

/// In elements.
struct Pitch {
  int64_t row;
  int64_t column;

  static Pitch Dense(Extent extent) { return {extent.columns, 1}; }
  bool IsDense(Extent extent) const {
    return (column == 1 || extent.columns == 1) && (row == extent.columns || extent.rows == 1);
  }
};

/// `element_size` is 1, 2, 4, 8 or 16. The blocks are the same or do not overlap.
void CopyBlock(void* to, Pitch to_pitch, const void* from, Pitch from_pitch, Extent extent, int64_t element_size);

/// Whether a kernel that touches `bytes` in all should write past the cache: that gains half again on outputs that
/// would not stay there anyway, and loses fourfold on those that would.
bool ShouldStream(int64_t bytes);

inline constexpr int64_t kCacheLine = 64;

/// Whether a loop may write these bytes with non-temporal stores of its own: they must be whole cache lines. That lets
/// its loads overlap its stores, which StreamBytes from a buffer does not.
inline bool CanStream(const void* to, int64_t bytes) {
  return (reinterpret_cast<uintptr_t>(to) | static_cast<uintptr_t>(bytes)) % kCacheLine == 0;
}

/// memcpy with non-temporal stores. The thread must call FinishStreaming before others may read the bytes.
void StreamBytes(void* to, const void* from, int64_t bytes);
void FinishStreaming();

/// Memory takes scattered writes at full speed once they are this long.
inline constexpr int64_t kBandBytes = 256;

/// CopyBlock from contiguous columns to contiguous rows, of which there may be many, each of at most kBandBytes.
void TransposeBand(void* to, int64_t to_stride, const void* from, int64_t from_stride, Extent extent,
                   int64_t element_size, bool stream);

struct Transfer {
  void* to;
  const void* from;
};

/// Copies `bytes` for each transfer in turn, as StreamBytes does if `stream` is set.
void CopyEach(std::span<const Transfer> transfers, int64_t bytes, bool stream);

/// Pieces of memory that are too short for the hardware to prefetch.
struct Pieces {
  const std::byte* first = nullptr;
  int64_t count = 0;
  int64_t stride = 0;  // in bytes, as is the size
  int64_t size = 0;
};

/// StreamBytes for dense rows that go `to_stride` bytes apart. Meanwhile it prefetches `next`, so that memory is read
/// and written at the same time.
void StreamRows(void* to, int64_t to_stride, const void* from, int64_t rows, int64_t row_bytes, Pieces next);

}  // namespace foothill::kernel
