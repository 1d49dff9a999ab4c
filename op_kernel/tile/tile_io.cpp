#include "op_kernel/tile/tile_io.h"

#include <utility>

#include "opdev/data_type.h"

namespace foothill::kernel {

TileStage::TileStage(Route route, Pitch pitch, std::byte* scratch, int64_t elements)
    : first_(ConverterFor(route.from, route.via)),
      last_(ConverterFor(route.via, route.to)),
      from_size_(op::SizeOf(route.from)),
      to_size_(op::SizeOf(route.to)),
      pitch_(pitch),
      front_(scratch),
      back_(scratch + BufferBytes(elements)) {
  if (last_ == nullptr) std::swap(first_, last_);
}

const void* TileStage::Convert(const void* values, int64_t count, void* to) const {
  if (first_ != nullptr) {
    std::byte* between = OtherBuffer(values);
    first_(between, values, count);
    values = between;
  }
  if (last_ == nullptr) return values;
  if (to == nullptr) to = OtherBuffer(values);
  last_(to, values, count);
  return to;
}

void TileReader::Fetch(int64_t offset, Extent extent) {
  const void* values = tensor_ + offset * from_size_;
  if (pitch_.row == 0 && pitch_.column == 0) {  // one value, converted before it is spread
    values = Convert(values, 1, nullptr);
    std::byte* tile = OtherBuffer(values);
    CopyBlock(tile, {0, 1}, values, pitch_, {1, extent.Count()}, to_size_);
    last_tile_ = tile;
  } else {
    if (!pitch_.IsDense(extent)) {
      CopyBlock(front_, Pitch::Dense(extent), values, pitch_, extent, from_size_);
      values = front_;
    }
    last_tile_ = Convert(values, extent.Count(), nullptr);
  }
  last_offset_ = offset;
  last_extent_ = extent;
}

void TileWriter::Write(const void* values, int64_t offset, Extent extent, Pieces next) const {
  std::byte* to = tensor_ + offset * to_size_;
  values = Convert(values, extent.Count(), IsDirect(extent) ? to : nullptr);
  Pitch pitch = pitch_;
  if (pitch.IsDense(extent)) {
    if (values == to) return;
    extent = {1, extent.Count()};
    pitch = Pitch::Dense(extent);
  }

  const int64_t row_bytes = extent.columns * to_size_;
  constexpr int64_t kShortestStream = 128;
  if (!stream_ || row_bytes < kShortestStream)
    return CopyBlock(to, pitch, values, Pitch::Dense(extent), extent, to_size_);
  StreamRows(to, pitch.row * to_size_, values, extent.rows, row_bytes, next);
}

}  // namespace foothill::kernel
