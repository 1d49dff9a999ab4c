// Between matrices of any dtype and strides, and the rows of f32 that products compute on.
#pragma once

#include <cstdint>

#include "op_kernel/matmul/blocks.h"
#include "op_kernel/matmul/gemm.h"

namespace foothill::kernel {

/// Copies the first [rows, columns] of `from`, which may also be INT8 or INT4, into rows that are `pitch` apart.
void Widen(const InputMatrix& from, int64_t rows, int64_t columns, float* to, int64_t pitch);

struct FloatRows {
  const float* data;
  int64_t pitch;
};

/// The same, with no copy if `from` already has that form.
inline FloatRows AsFloatRows(const InputMatrix& from, int64_t rows, int64_t columns, float* buffer, int64_t pitch) {
  if (from.dtype == ACL_FLOAT && from.column_stride == 1) {
    return {static_cast<const float*>(from.data) + from.offset, from.row_stride};
  }
  Widen(from, rows, columns, buffer, pitch);
  return {buffer, pitch};
}

/// Completes a block of c from its block of a b.
void WriteResult(const Product& product, const Block& block, FloatRows sums);

}  // namespace foothill::kernel
