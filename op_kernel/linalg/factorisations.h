// LU and QR, on Eigen. Threads share out the matrices of a batch.
#pragma once

#include <cstdint>
#include <string>

namespace foothill::kernel {

/// Dense column-major matrices of double or of complex<double>.
struct MatrixBatch {
  bool complex;
  int64_t count;
  int64_t rows;
  int64_t columns;
  int64_t q_columns;  // for Qr

  std::string Describe() const;
};

// Each of these overwrites `matrices`.

void Invert(const MatrixBatch& batch, double* matrices, double* inverses);
void LogDeterminant(const MatrixBatch& batch, void* matrices, void* signs, double* logarithms);

/// Leaves R in `matrices`. `q` may be null.
void Qr(const MatrixBatch& batch, void* matrices, void* q);

}  // namespace foothill::kernel
