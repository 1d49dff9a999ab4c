#include "op_kernel/linalg/triangular_solve.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <array>
#include <complex>

#include "runtime/parallel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "op_kernel/linalg/triangular_solve.cpp"
#include <hwy/foreach_target.h>

#include "op_kernel/simd/memory-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {
namespace {

constexpr int64_t kTaskColumns = 64;

/// Solves for Packs packs of columns. A row stays in registers while the solved ones are taken
/// from it.
template <int Packs, class T>
void SolveColumns(const TriangularSolveTiling& tiling, T* x, const T* a) {
  const int64_t order = tiling.order;
  for (int64_t step = 0; step < order; ++step) {
    const int64_t i = tiling.upper ? order - 1 - step : step;
    const auto coefficient = [&](int64_t j) {
      return ReadElement<T>(a + i * tiling.matrix.row + j * tiling.matrix.column);
    };
    const auto pack = [&](int64_t row, int p) { return x + row * tiling.columns + p * kLanes<T>; };
    std::array<Pack<T>, Packs> rest;
    for (int p = 0; p < Packs; ++p) rest[p] = Load(pack(i, p));
    const int64_t solved = tiling.upper ? i + 1 : 0;
    for (int64_t j = solved; j < solved + step; ++j) {
      const Pack<T> factor = -coefficient(j);
      for (int p = 0; p < Packs; ++p) rest[p] = MulAdd(factor, Load(pack(j, p)), rest[p]);
    }
    for (int p = 0; p < Packs; ++p) {
      Store<T>(tiling.unit_diagonal ? rest[p] : rest[p] / coefficient(i), pack(i, p));
    }
  }
}

/// The same for one column, where a partial pack would cost more than it saves.
template <class T>
void SolveColumn(const TriangularSolveTiling& tiling, T* x, const T* a) {
  for (int64_t step = 0; step < tiling.order; ++step) {
    const int64_t i = tiling.upper ? tiling.order - 1 - step : step;
    const T* row = a + i * tiling.matrix.row;
    T rest = ReadElement<T>(x, i * tiling.columns);
    const int64_t solved = tiling.upper ? i + 1 : 0;
    for (int64_t j = solved; j < solved + step; ++j) {
      rest -= ReadElement<T>(row, j * tiling.matrix.column) * ReadElement<T>(x, j * tiling.columns);
    }
    WriteElement(x, i * tiling.columns,
                 tiling.unit_diagonal ? rest : rest / ReadElement<T>(row, i * tiling.matrix.column));
  }
}

template <class T>
void SolveStrip(const TriangularSolveTiling& tiling, T* x, const T* a, int64_t columns) {
  constexpr int kWide = 4;
  int64_t done = 0;
  for (; done + kWide * kLanes<T> <= columns; done += kWide * kLanes<T>) SolveColumns<kWide>(tiling, x + done, a);
  for (; done + kLanes<T> <= columns; done += kLanes<T>) SolveColumns<1>(tiling, x + done, a);
  for (; done < columns; ++done) SolveColumn(tiling, x + done, a);
}

void TriangularSolve(const TriangularSolveTiling& tiling, void* x, const void* a) {
  using Elements = TypeList<float, double, std::complex<float>, std::complex<double>>;
  const int64_t strips = CeilDiv(tiling.columns, kTaskColumns);
  const int64_t grain = GrainFor(tiling.order * tiling.order * std::min(tiling.columns, kTaskColumns) / 2);
  ParallelRanges(tiling.batches.TileCount() * strips, grain, [&](int64_t begin, int64_t end) {
    for (int64_t task = begin; task < end; ++task) {
      const TileCursor batch(tiling.batches, task / strips);
      const int64_t first = task % strips * kTaskColumns;
      VisitDtype(Elements(), tiling.dtype, [&]<class T>(T /*type*/) {
        SolveStrip(tiling, static_cast<T*>(x) + batch.offset(0) + first, static_cast<const T*>(a) + batch.offset(1),
                   std::min(kTaskColumns, tiling.columns - first));
      });
    }
  });
}

}  // namespace
}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::kernel {

std::string TriangularSolveTiling::Describe() const {
  return absl::StrCat(batches.Count(), upper ? " upper" : " lower", " system(s) of order ", order, " with ", columns,
                      " right-hand side(s)");
}

void TriangularSolve(const TriangularSolveTiling& tiling, void* x, const void* a) {
  FOOTHILL_DISPATCH(TriangularSolve)(tiling, x, a);
}

}  // namespace foothill::kernel
#endif
