#include "op_kernel/rows/driver.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <optional>

#include "op_kernel/tile/tile_io.h"
#include "opdev/data_type.h"
#include "runtime/parallel.h"
#include "runtime/scratch.h"

namespace foothill::kernel {
namespace {

using Addresses = std::array<void*, kMaxLoopOperands>;

// What stays in the second-level cache. Beyond it, computing a value again is faster than keeping it.
constexpr int64_t kLongestKeptRow = 131072;

void CopyOneValue(void* to, aclDataType to_dtype, const void* from, aclDataType from_dtype) {
  if (to_dtype == from_dtype) {
    std::memcpy(to, from, op::SizeOf(to_dtype));
  } else {
    ConverterFor(from_dtype, to_dtype)(to, from, 1);
  }
}

/// Presents rows to a loop: in place where an operand is already dense and of the storage type, and else as a copy.
class RowWalker final : public RowSource {
 public:
  RowWalker(const RowTiling& tiling, const RowLoop& loop, const Addresses& addresses, bool streams, int64_t first_block)
      : tiling_(tiling), loop_(loop), addresses_(addresses), block_(tiling.rows, first_block) {
    length = tiling.columns.Count();
    pieces = length == tiling.columns[0].tile ? 1 : tiling.columns.TileCount();
    parameter = tiling.parameter;
    kept = tiling.op->keeps && length <= kLongestKeptRow ? kept_.emplace(length * sizeof(double)).data() : nullptr;
    stream = streams;
    for (int i = 0; i < vectors_; ++i) {
      if (tiling.dtypes[i] != loop.storage || tiling.columns[0].stride[i] != 1) copied_ |= 1U << i;
    }
    copied_ &= ~tiling.coefficients;
    ahead = pieces == 1 && !IsCopied(0) ? tiling.rows[0].stride[0] * size_ : 0;
    if (copied_ != 0) PrepareCopies();
  }

  void Run(int64_t blocks) {
    for (int64_t index = 0; index < blocks; ++index, block_.Next()) {
      row_ = 0;
      if (pieces > 1) {
        loop_.run(*this);
        continue;
      }
      Fetch(~0U, {block_.size(0), length});
      for (; row_ < extent_.rows; ++row_) {
        loop_.run(*this);
        for (int i = 0; i < vectors_; ++i) piece.data[i] += row_bytes_[i];
      }
      Close(~0U);
    }
    if (stream) FinishStreaming();
  }

  void Open(int64_t index, unsigned operands) override {
    if (index == 0) {
      columns_.emplace(tiling_.columns, 0);
      piece.start = 0;
    } else {
      columns_->Next();
      piece.start += piece.count;
    }
    Fetch(operands, {1, columns_->size(0)});
  }

  void Close(unsigned operands) override {
    for (int i = tiling_.inputs; i < vectors_; ++i) {
      if (((operands & copied_) >> i & 1U) == 0) continue;
      writers_[i]->Write(writers_[i]->Place(Offset(i), extent_).data, Offset(i), extent_);
    }
  }

  float Get(int operand) const override {
    float value = 0;
    CopyOneValue(&value, ACL_FLOAT, RowValue(operand), tiling_.dtypes[operand]);
    return value;
  }

  void Set(int operand, const void* value, aclDataType dtype) override {
    if (addresses_[operand] != nullptr) CopyOneValue(RowValue(operand), tiling_.dtypes[operand], value, dtype);
  }

 private:
  /// Of a coefficient or a statistic.
  std::byte* RowValue(int operand) const {
    const int64_t offset = block_.offset(operand) + row_ * tiling_.rows[0].stride[operand];
    return static_cast<std::byte*>(addresses_[operand]) + offset * op::SizeOf(tiling_.dtypes[operand]);
  }

  bool IsCopied(int operand) const { return (copied_ >> operand & 1U) != 0; }

  int64_t Offset(int operand) const { return block_.offset(operand) + (columns_ ? columns_->offset(operand) : 0); }

  void PrepareCopies() {
    const int64_t elements = tiling_.rows[0].tile * tiling_.columns[0].tile;
    const int64_t share = TileStage::ScratchBytesFor(elements);
    std::byte* scratch = copies_.emplace(std::popcount(copied_) * share).data();
    for (int i = 0; i < vectors_; ++i) {
      if (!IsCopied(i)) continue;
      const Pitch pitch{tiling_.rows[0].stride[i], tiling_.columns[0].stride[i]};
      const aclDataType dtype = tiling_.dtypes[i];
      if (i < tiling_.inputs) {
        readers_[i] = {addresses_[i], {dtype, dtype, loop_.storage}, pitch, scratch, elements};
      } else {
        writers_[i].emplace(addresses_[i], Route{loop_.storage, dtype, dtype}, pitch, false, scratch, elements);
      }
      scratch += share;
    }
  }

  void Fetch(unsigned operands, Extent extent) {
    operands &= ~tiling_.coefficients;
    extent_ = extent;
    piece.count = extent.columns;
    if (pieces == 1) piece.start = 0;
    for (int i = 0; i < vectors_; ++i) {
      if ((operands >> i & 1U) == 0) continue;
      const int64_t row_stride = tiling_.rows[0].stride[i];
      if (!IsCopied(i)) {
        piece.data[i] = static_cast<std::byte*>(addresses_[i]) + Offset(i) * size_;
        row_bytes_[i] = row_stride * size_;
      } else if (i < tiling_.inputs) {
        // Rows that share an input, such as a weight, share one copy of it.
        const void* copy = readers_[i].Read(Offset(i), {row_stride == 0 ? 1 : extent.rows, extent.columns});
        piece.data[i] = static_cast<std::byte*>(const_cast<void*>(copy));
        row_bytes_[i] = row_stride == 0 ? 0 : extent.columns * size_;
      } else {
        piece.data[i] = static_cast<std::byte*>(writers_[i]->Place(Offset(i), extent).data);
        row_bytes_[i] = extent.columns * size_;
      }
    }
  }

  const RowTiling& tiling_;
  const RowLoop& loop_;
  const Addresses& addresses_;
  const int vectors_ = tiling_.columns.operands;
  const int64_t size_ = op::SizeOf(loop_.storage);
  unsigned copied_ = 0;
  std::optional<ScratchBytes> kept_;
  std::optional<ScratchBytes> copies_;
  std::array<TileReader, kMaxLoopOperands> readers_;
  std::array<std::optional<TileWriter>, kMaxLoopOperands> writers_;

  TileCursor block_;
  int64_t row_ = 0;                    // within the block
  std::optional<TileCursor> columns_;  // only for rows of several pieces
  Extent extent_{};
  std::array<int64_t, kMaxLoopOperands> row_bytes_{};
};

/// Only outputs that are written in place can stream, and one that is also an input is in the cache already.
bool StreamsOutputs(const RowTiling& tiling, const RowLoop& loop, const Addresses& addresses) {
  const int outputs = tiling.columns.operands - tiling.inputs;
  const int64_t bytes = tiling.rows.Count() * tiling.columns.Count() * op::SizeOf(loop.storage);
  if (outputs == 0 || !ShouldStream(bytes * (outputs + 1))) return false;
  for (int i = tiling.inputs; i < tiling.columns.operands; ++i) {
    const bool in_place = tiling.dtypes[i] == loop.storage && tiling.columns[0].stride[i] == 1;
    if (!in_place || std::ranges::count(addresses, addresses[i]) > 1) return false;
  }
  return true;
}

}  // namespace

std::string RowTiling::Describe() const {
  return absl::StrCat("rows ", rows.Describe(), ", each ", columns.Describe(), ", as ", op::ToString(common));
}

void Rows(const RowTiling& tiling, void* a, void* b, void* c, void* d, void* e, void* f) {
  const Addresses addresses{a, b, c, d, e, f};
  const RowLoop loop = tiling.op->loop_for(tiling.common);
  const bool stream = StreamsOutputs(tiling, loop, addresses);
  // Streamed ranges are longer, since each ends with a fence and restarts the hardware's prefetch.
  const int64_t grain =
      GrainFor(tiling.rows[0].tile * tiling.columns.Count() * (1 + tiling.op->work)) * (stream ? 16 : 1);
  ParallelEvenly(tiling.rows.TileCount(), grain, [&](int64_t begin, int64_t end) {
    RowWalker(tiling, loop, addresses, stream, begin).Run(end - begin);
  });
}

}  // namespace foothill::kernel
