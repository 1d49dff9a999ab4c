// The ways to compute a product that has at least one element. gemm.cpp chooses among them.
#pragma once

#include <cstdint>

#include "op_kernel/matmul/gemm.h"

namespace foothill::kernel {

/// Any product in f32: b is packed into panels of f32.
void MultiplyPacked(const Product& product, int threads);

inline constexpr int64_t kFewRows = 8;
inline constexpr int64_t kShortestLine = 16;  // the widest vector

/// At most kFewRows rows, and a float b with contiguous lines of at least kShortestLine, which are read where they lie.
void MultiplyFewRows(const Product& product, int threads);

inline constexpr int64_t kScaleRun = 32;  // weights that are taken to share a scale

/// At most kFewRows rows, and a quantised b with no shift, whose contiguous columns start on whole bytes and change
/// their scale only between runs.
void MultiplyQuantizedDots(const Product& product, int threads);

/// As WideGemm.
void MultiplyWide(const Product& product, int threads);

}  // namespace foothill::kernel
