#include "op_kernel/linalg/factorisations.h"

#include <absl/strings/str_cat.h>
#include <Eigen/Householder>
#include <Eigen/LU>

#include <algorithm>
#include <cmath>
#include <complex>

#include "runtime/error.h"
#include "runtime/parallel.h"

namespace foothill::kernel {
namespace {

template <class T>
using Matrix = Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic>;

template <class T>
using InPlaceLu = Eigen::PartialPivLU<Eigen::Ref<Matrix<T>>>;

template <class T>
Eigen::Ref<Matrix<T>> MatrixAt(void* matrices, int64_t index, int64_t rows, int64_t columns) {
  return Eigen::Map<Matrix<T>>(static_cast<T*>(matrices) + index * rows * columns, rows, columns);
}

/// Whether a pivot is no more than one rounding of the terms that cancelled in it, and so cannot be told from 0.
template <class T>
bool IsSingular(const Eigen::Ref<Matrix<T>>& lu) {
  for (int64_t k = 0; k < lu.rows(); ++k) {
    double terms = 0;
    for (int64_t j = 0; j < k; ++j) terms += std::abs(lu(k, j) * lu(j, k));
    if (std::isfinite(terms) && std::abs(lu(k, k)) <= terms * 0x1p-53) return true;
  }
  return false;
}

void ForEachMatrix(const MatrixBatch& batch, absl::FunctionRef<void(int64_t)> body) {
  ParallelRanges(batch.count, GrainFor(batch.rows * batch.columns * 8), [&](int64_t begin, int64_t end) {
    for (int64_t index = begin; index < end; ++index) body(index);
  });
}

template <class T>
void LogDeterminantOf(const MatrixBatch& batch, void* matrices, void* signs, double* logarithms) {
  ForEachMatrix(batch, [&](int64_t index) {
    Eigen::Ref<Matrix<T>> matrix = MatrixAt<T>(matrices, index, batch.rows, batch.columns);
    T sign = batch.rows == 0 ? 1 : static_cast<double>(InPlaceLu<T>(matrix).permutationP().determinant());
    double logarithm = 0;
    for (int64_t k = 0; k < batch.rows; ++k) {
      const double size = std::abs(matrix(k, k));
      sign *= matrix(k, k) / size;
      logarithm += std::log(size);
    }
    const bool singular = IsSingular(matrix);
    static_cast<T*>(signs)[index] = singular ? T{} : sign;
    logarithms[index] = singular ? -HUGE_VAL : logarithm;
  });
}

// One reflection at a time, which spares the build the matrix products of Eigen's blocked HouseholderQR.
template <class T>
void QrOf(const MatrixBatch& batch, void* matrices, void* bases) {
  using Vector = Eigen::Matrix<T, Eigen::Dynamic, 1>;
  const int64_t rows = batch.rows;
  const int64_t steps = std::min(rows, batch.columns);
  ForEachMatrix(batch, [&](int64_t index) {
    Eigen::Ref<Matrix<T>> a = MatrixAt<T>(matrices, index, rows, batch.columns);
    Vector taus(steps);
    Vector scratch(std::max(batch.columns, batch.q_columns));
    const auto reflect = [&](Eigen::Ref<Matrix<T>>& target, int64_t step, int64_t first_column, T tau) {
      target.bottomRightCorner(rows - step, target.cols() - first_column)
          .applyHouseholderOnTheLeft(a.col(step).tail(rows - step - 1), tau, scratch.data());
    };
    for (int64_t step = 0; step < steps; ++step) {
      double diagonal = 0;
      a.col(step).tail(rows - step).makeHouseholderInPlace(taus[step], diagonal);
      a(step, step) = diagonal;
      reflect(a, step, step + 1, taus[step]);
    }
    if (bases != nullptr) {
      Eigen::Ref<Matrix<T>> q = MatrixAt<T>(bases, index, rows, batch.q_columns);
      q.setIdentity();
      for (int64_t step = steps - 1; step >= 0; --step) reflect(q, step, step, Eigen::numext::conj(taus[step]));
    }
    for (int64_t step = 0; step < steps; ++step) a.col(step).tail(rows - step - 1).setZero();
  });
}

}  // namespace

std::string MatrixBatch::Describe() const { return absl::StrCat(count, " matrices of ", rows, " by ", columns); }

void Invert(const MatrixBatch& batch, double* matrices, double* inverses) {
  ForEachMatrix(batch, [&](int64_t index) {
    Eigen::Ref<Matrix<double>> matrix = MatrixAt<double>(matrices, index, batch.rows, batch.columns);
    const InPlaceLu<double> lu(matrix);
    if (IsSingular(matrix)) {
      Fail(ACL_ERROR_RT_VECTOR_CORE_EXCEPTION, "self must be invertible, but matrix ", index, " is singular");
    }
    MatrixAt<double>(inverses, index, batch.rows, batch.columns) = lu.inverse();
  });
}

void LogDeterminant(const MatrixBatch& batch, void* matrices, void* signs, double* logarithms) {
  (batch.complex ? LogDeterminantOf<std::complex<double>> : LogDeterminantOf<double>)(batch, matrices, signs,
                                                                                      logarithms);
}

void Qr(const MatrixBatch& batch, void* matrices, void* q) {
  (batch.complex ? QrOf<std::complex<double>> : QrOf<double>)(batch, matrices, q);
}

}  // namespace foothill::kernel
