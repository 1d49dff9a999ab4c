// The matrix product that matmul and attention share. Sums are formed in f32 or wider, and rounded once.
#pragma once

#include <cstdint>

#include "acl/acl_base.h"

namespace foothill::kernel {

/// Element (i, j) is number `offset + i * row_stride + j * column_stride` of `data`. Strides may be anything, 0 too.
template <class Pointer>
struct MatrixView {
  Pointer data = nullptr;
  aclDataType dtype = ACL_FLOAT;
  int64_t row_stride = 0;
  int64_t column_stride = 0;
  int64_t offset = 0;

  int64_t Index(int64_t row, int64_t column) const { return offset + row * row_stride + column * column_stride; }

  /// The part that starts at (row, column).
  MatrixView From(int64_t row, int64_t column) const {
    return {data, dtype, row_stride, column_stride, Index(row, column)};
  }

  MatrixView Transposed() const { return {data, dtype, column_stride, row_stride, offset}; }
};

using InputMatrix = MatrixView<const void*>;
using OutputMatrix = MatrixView<void*>;

/// The INT8 or INT4 weight b(i, j) stands for (b(i, j) + shift(i / group, j)) * scale(i / group, j).
struct Dequantization {
  InputMatrix scale;
  InputMatrix shift;  // none if its data is null
  int64_t group;
};

/// c = alpha * a b + beta * bias, plus c's old values if `accumulate`. Each matrix is FLOAT, FLOAT16 or BF16, in any
/// mix, and c overlaps no other. Quickest when a and c are FLOAT with a column stride of 1.
struct Product {
  int64_t m;
  int64_t n;
  int64_t k;
  InputMatrix a;   // [m, k]
  InputMatrix b;   // [k, n]
  OutputMatrix c;  // [m, n]
  double alpha = 1;
  double beta = 1;
  bool accumulate = false;
  InputMatrix bias = {};  // [m, n], usually with a stride of 0; none if its data is null
  const Dequantization* dequantization = nullptr;
};

/// Roughly how long `count` such products take on one thread, in the unit of GrainFor; at most 2^55.
int64_t CostOf(const Product& product, int64_t count = 1);

/// On the calling thread, with little set-up: for the tiles of another kernel.
void Gemm(const Product& product);

/// The same result, on all threads if the product is large enough to gain. An overflow or underflow on any of them
/// sets the flag of the calling thread.
void ParallelGemm(const Product& product);

/// ParallelGemm in f64, several times slower, for matrices of any real dtype and without `accumulate`. If c is INT32 or
/// INT64, sums wrap in that type, and there is neither alpha nor bias.
void WideGemm(const Product& product);

}  // namespace foothill::kernel
