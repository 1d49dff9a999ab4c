// Cuts a product's result into the blocks that tasks compute. No element's sum depends on the cut.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>

namespace foothill::kernel {

struct Block {
  int64_t row;
  int64_t column;
  int64_t rows;
  int64_t columns;
};

struct BlockLimits {
  int64_t row_unit;  // blocks start at multiples of the units
  int64_t column_unit;
  int64_t most_rows;  // a multiple of its unit, as is the next
  int64_t most_columns;
};

/// Calls `body` for blocks of nearly equal size that cover [rows, columns], in rounds that occupy all `threads`.
/// An overflow or underflow on any of them sets the flag of the calling thread.
void ForEachBlock(int64_t rows, int64_t columns, BlockLimits limits, int threads,
                  absl::FunctionRef<void(const Block&)> body);

}  // namespace foothill::kernel
