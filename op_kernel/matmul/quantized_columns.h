// Reads the contiguous columns of a quantised b where they lie, as a few long streams side by side.
#pragma once

#include <absl/functional/function_ref.h>

#include <array>
#include <cstdint>
#include <span>

#include "op_kernel/matmul/blocks.h"
#include "op_kernel/matmul/gemm.h"

namespace foothill::kernel {

inline constexpr int64_t kScaleRun = 32;  // weights that are taken to share a scale
inline constexpr int kColumnStreams = 4;

/// Whether b has no shift, and contiguous columns that start on whole bytes and change their scale only between runs.
bool HasQuantizedColumns(const Product& product);

/// Neighbouring columns of b.
struct ColumnStream {
  const uint8_t* weights;
  const float* scales;  // [columns, runs]; a vector may be read past the last
  int64_t column;       // the first, counted from the start of the block
};

/// As many columns of each stream.
struct ColumnChunk {
  std::array<ColumnStream, kColumnStreams> streams;
  int64_t columns;
  int64_t pitch;  // bytes from one column's weights to the next's
};

using ChunkVisitor = absl::FunctionRef<void(const ColumnChunk&)>;

/// Cuts a product of a few rows into blocks that have all of them.
void ForEachColumnBlock(const Product& product, int threads, absl::FunctionRef<void(const Block&)> body);

/// Visits all columns of `block`, a few of them twice.
void ForEachChunk(const Product& product, const Block& block, ChunkVisitor visit);

/// The same for the given columns of `block` alone.
void ForEachChunk(const Product& product, const Block& block, std::span<const int64_t> columns, ChunkVisitor visit);

}  // namespace foothill::kernel
