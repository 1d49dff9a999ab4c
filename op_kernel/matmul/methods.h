// The ways to compute a product that has at least one element. gemm.cpp chooses among them.
#pragma once

#include <cstdint>

#include "op_kernel/matmul/gemm.h"

namespace foothill::kernel {

/// Any product: b is packed into panels of f32.
void MultiplyPacked(const Product& product, int threads);

inline constexpr int64_t kFewRows = 8;

/// At most kFewRows rows, and a float b with a stride of 1, which is read where it lies.
void MultiplyFewRows(const Product& product, int threads);

}  // namespace foothill::kernel
