// The ways to compute a product that has at least one element. gemm.cpp chooses among them.
#pragma once

#include <cstdint>
#include <span>

#include "op_kernel/matmul/blocks.h"
#include "op_kernel/matmul/gemm.h"

namespace foothill::kernel {

/// Any product in f32: b is packed into panels of f32.
void MultiplyPacked(const Product& product, int threads);

inline constexpr int64_t kFewRows = 8;
inline constexpr int64_t kShortestLine = 16;  // the widest vector

/// At most kFewRows rows, and a float b with contiguous lines of at least kShortestLine, which are read where they lie.
void MultiplyFewRows(const Product& product, int threads);

// The next three need HasQuantizedColumns.

/// At most kFewRows rows, in f32.
void MultiplyQuantizedDots(const Product& product, int threads);

/// What that method sums for the given columns of the first row of `block`. Each goes to its place in `sums`.
void SumQuantizedColumns(const Product& product, const Block& block, std::span<const int64_t> columns, float* sums);

/// With a as 16-bit integers wherever that is shown to be accurate; see fixed_point-inl.h. False if the CPU would gain
/// nothing or the values do not suit, and c is then still to be computed.
bool MultiplyInFixedPoint(const Product& product, int threads);

/// As WideGemm.
void MultiplyWide(const Product& product, int threads);

}  // namespace foothill::kernel
