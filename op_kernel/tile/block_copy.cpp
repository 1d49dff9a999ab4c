#include "op_kernel/tile/block_copy.h"

#include <hwy/cache_control.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "runtime/parallel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "op_kernel/tile/block_copy.cpp"
#include <hwy/foreach_target.h>

#include "op_kernel/simd/memory-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {
namespace {

template <class T>
void CopyElements(T* to, Pitch to_pitch, const T* from, Pitch from_pitch, Extent extent) {
  if (extent.columns < std::min<int64_t>(extent.rows, 8)) {  // the longer loop goes inside
    std::swap(extent.rows, extent.columns);
    std::swap(to_pitch.row, to_pitch.column);
    std::swap(from_pitch.row, from_pitch.column);
  }
  for (int64_t row = 0; row < extent.rows; ++row, to += to_pitch.row, from += from_pitch.row) {
    if (to_pitch.column == 1 && from_pitch.column == 1) {
      std::memmove(to, from, extent.columns * sizeof(T));
    } else if (to_pitch.column == 1 && from_pitch.column == 0) {
      const T value = ReadElement<T>(from);
      for (int64_t i = 0; i < extent.columns; ++i) WriteElement(to, i, value);
    } else {
      for (int64_t i = 0; i < extent.columns; ++i)
        WriteElement(to, i * to_pitch.column, ReadElement<T>(from, i * from_pitch.column));
    }
  }
}

#if HWY_TARGET != HWY_SCALAR

/// Transposes a square whose side is one 128-bit vector, by as many perfect shuffles as the side has bits.
template <class T>
HWY_INLINE void TransposeSquare(T* to, int64_t to_stride, const T* from, int64_t from_stride) {
  constexpr size_t kSide = 16 / sizeof(T);
  const hn::FixedTag<T, kSide> tag;
  std::array<hn::Vec<decltype(tag)>, kSide> rows{};  // the implicit constructor lacks NEON's target attributes
  for (size_t i = 0; i < kSide; ++i) rows[i] = hn::LoadU(tag, from + i * from_stride);
  for (size_t width = 1; width < kSide; width *= 2) {
    const auto before = rows;
    for (size_t i = 0; i < kSide / 2; ++i) {
      rows[2 * i] = hn::InterleaveLower(tag, before[i], before[i + kSide / 2]);
      rows[2 * i + 1] = hn::InterleaveUpper(tag, before[i], before[i + kSide / 2]);
    }
  }
  for (size_t i = 0; i < kSide; ++i) hn::StoreU(rows[i], tag, to + i * to_stride);
}

/// For a source whose columns are contiguous and a destination whose rows are.
template <class T>
void Transpose(T* to, int64_t to_stride, const T* from, int64_t from_stride, Extent extent) {
  constexpr int64_t kSide = 16 / sizeof(T);
  constexpr int64_t kAhead = 4;  // columns; they are too short for the hardware to prefetch
  const Extent squares{extent.rows / kSide * kSide, extent.columns / kSide * kSide};
  for (int64_t column = 0; column < squares.columns; column += kSide) {
    for (int64_t ahead = column + kAhead; ahead < std::min(column + kAhead + kSide, extent.columns); ++ahead) {
      for (int64_t row = 0; row < extent.rows; row += kCacheLine / sizeof(T))
        hwy::Prefetch(from + ahead * from_stride + row);
    }
    for (int64_t row = 0; row < squares.rows; row += kSide) {
      TransposeSquare(to + row * to_stride + column, to_stride, from + column * from_stride + row, from_stride);
    }
  }
  const Pitch to_pitch{to_stride, 1};
  const Pitch from_pitch{1, from_stride};
  CopyElements(to + squares.columns, to_pitch, from + squares.columns * from_stride, from_pitch,
               {squares.rows, extent.columns - squares.columns});
  CopyElements(to + squares.rows * to_stride, to_pitch, from + squares.rows, from_pitch,
               {extent.rows - squares.rows, extent.columns});
}

#endif

template <class T>
void CopyAs(void* to, Pitch to_pitch, const void* from, Pitch from_pitch, Extent extent) {
#if HWY_TARGET != HWY_SCALAR
  if constexpr (!Complex<T>) {
    if (to_pitch.column == 1 && from_pitch.row == 1 && from_pitch.column > 1) {
      return Transpose(static_cast<T*>(to), to_pitch.row, static_cast<const T*>(from), from_pitch.column, extent);
    }
  }
#endif
  CopyElements(static_cast<T*>(to), to_pitch, static_cast<const T*>(from), from_pitch, extent);
}

void CopyBlock(void* to, Pitch to_pitch, const void* from, Pitch from_pitch, Extent extent, int64_t element_size) {
  switch (element_size) {
    case 1: return CopyAs<uint8_t>(to, to_pitch, from, from_pitch, extent);
    case 2: return CopyAs<uint16_t>(to, to_pitch, from, from_pitch, extent);
    case 4: return CopyAs<uint32_t>(to, to_pitch, from, from_pitch, extent);
    case 8: return CopyAs<uint64_t>(to, to_pitch, from, from_pitch, extent);
    default: return CopyAs<std::complex<double>>(to, to_pitch, from, from_pitch, extent);
  }
}

// Only whole cache lines are streamed: a partial one would be written to memory twice.
void StreamBytes(void* to, const void* from, int64_t bytes) {
  auto* out = static_cast<uint8_t*>(to);
  const auto* in = static_cast<const uint8_t*>(from);
  const int64_t head = std::min(bytes, static_cast<int64_t>(-reinterpret_cast<uintptr_t>(to) % kCacheLine));
  const int64_t end = head + (bytes - head) / kCacheLine * kCacheLine;
  if (head != 0) std::memmove(out, in, head);
  for (int64_t i = head; i < end; i += kLanes<uint8_t>) hn::Stream(Load(in + i).raw, Tag<uint8_t>(), out + i);
  if (end != bytes) std::memmove(out + end, in + end, bytes - end);
}

void StreamRows(void* to, int64_t to_stride, const void* from, int64_t rows, int64_t row_bytes, Pieces next) {
  const int64_t share = CeilDiv(next.count * next.size, rows);
  int64_t piece = 0;
  int64_t at = 0;
  for (int64_t row = 0; row < rows; ++row) {
    for (int64_t done = 0; done < share && piece < next.count; done += kCacheLine) {
      __builtin_prefetch(next.first + piece * next.stride + at, 0, 2);
      at += kCacheLine;
      if (at >= next.size) {
        at = 0;
        ++piece;
      }
    }
    StreamBytes(static_cast<std::byte*>(to) + row * to_stride, static_cast<const std::byte*>(from) + row * row_bytes,
                row_bytes);
  }
}

}  // namespace
}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::kernel {

void CopyBlock(void* to, Pitch to_pitch, const void* from, Pitch from_pitch, Extent extent, int64_t element_size) {
  FOOTHILL_DISPATCH(CopyBlock)(to, to_pitch, from, from_pitch, extent, element_size);
}

bool ShouldStream(int64_t bytes) { return bytes > CurrentSettings().host_cache_bytes; }

void StreamBytes(void* to, const void* from, int64_t bytes) { FOOTHILL_DISPATCH(StreamBytes)(to, from, bytes); }

void StreamRows(void* to, int64_t to_stride, const void* from, int64_t rows, int64_t row_bytes, Pieces next) {
  FOOTHILL_DISPATCH(StreamRows)(to, to_stride, from, rows, row_bytes, next);
}

void FinishStreaming() { hwy::FlushStream(); }

}  // namespace foothill::kernel
#endif
