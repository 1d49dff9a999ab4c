#include "op_kernel/linalg/triangular_solve.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <limits>
#include <type_traits>

#include "runtime/parallel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "op_kernel/linalg/triangular_solve.cpp"
#include <hwy/foreach_target.h>

#include "op_kernel/simd/memory-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {
namespace {

constexpr int64_t kTaskColumns = 64;

/// Its exponent is wider than that of double on x86-64 and AArch64.
template <class T>
using Extended = std::conditional_t<Complex<T>, std::complex<long double>, long double>;

/// Row `i` of a system, in which the unknowns from `first` to before `end` are solved.
template <class T>
struct Equation {
  Equation(const TriangularSolveTiling& system, const T* a, int64_t step)
      : tiling(system),
        i(system.upper ? system.order - 1 - step : step),
        first(system.upper ? i + 1 : 0),
        end(first + step),
        row(a + i * system.matrix.row) {}

  T Coefficient(int64_t j) const { return ReadElement<T>(row, j * tiling.matrix.column); }

  template <class V>
  HWY_INLINE V Divided(V rest) const {
    return tiling.unit_diagonal ? rest : rest / V(Coefficient(i));
  }

  /// Whether a right-hand side less the solved terms has kept to the range of T. An underflow matters only if a
  /// diagonal far below 1 magnifies it.
  template <class V>
  HWY_INLINE bool IsSound(V rest) const {
    using Limits = std::numeric_limits<decltype(std::abs(T{}))>;
    const auto size = [](T x) { return std::abs(std::real(x)) + std::abs(std::imag(x)); };
    const auto least = !tiling.unit_diagonal && size(Coefficient(i)) < Limits::epsilon() ? Limits::min() : 0;
    if constexpr (std::is_same_v<V, T>) {
      return size(rest) >= least && size(rest) <= Limits::max();
    } else {
      return ((Abs(rest) >= least) & IsFinite(rest)).All();
    }
  }

  /// Solves one column with sums of type Sum, and again in Extended<T> if those were not sound.
  template <class Sum = T>
  void Solve(T* x) const {
    Sum rest = ReadElement<T>(x, i * tiling.columns);
    for (int64_t j = first; j < end; ++j) {
      if (!std::is_same_v<Sum, T> && std::isnan(std::real(rest))) break;  // long double is slow on NaN
      rest -= Sum(Coefficient(j)) * Sum(ReadElement<T>(x, j * tiling.columns));
    }
    if constexpr (std::is_same_v<Sum, T>) {
      if (!IsSound(rest)) return Solve<Extended<T>>(x);
    }
    WriteElement(x, i * tiling.columns, static_cast<T>(Divided(rest)));
  }

  const TriangularSolveTiling& tiling;
  int64_t i;
  int64_t first;
  int64_t end;
  const T* row;
};

/// Solves for Packs packs of columns. A row stays in registers while the solved ones are taken
/// from it.
template <int Packs, class T>
void SolveColumns(const TriangularSolveTiling& tiling, T* x, const T* a) {
  for (int64_t step = 0; step < tiling.order; ++step) {
    const Equation equation(tiling, a, step);
    const auto pack = [&](int64_t row, int p) { return x + row * tiling.columns + p * kLanes<T>; };
    std::array<Pack<T>, Packs> rest;
    for (int p = 0; p < Packs; ++p) rest[p] = Load(pack(equation.i, p));
    for (int64_t j = equation.first; j < equation.end; ++j) {
      const Pack<T> factor = -equation.Coefficient(j);
      for (int p = 0; p < Packs; ++p) rest[p] = MulAdd(factor, Load(pack(j, p)), rest[p]);
    }
#pragma GCC unroll 4
    for (int p = 0; p < Packs; ++p) {
      if (equation.IsSound(rest[p])) {
        Store<T>(equation.Divided(rest[p]), pack(equation.i, p));
      } else {
        for (int64_t lane = 0; lane < kLanes<T>; ++lane) equation.template Solve<Extended<T>>(pack(0, p) + lane);
      }
    }
  }
}

/// The same for one column, where a partial pack would cost more than it saves.
template <class T>
void SolveColumn(const TriangularSolveTiling& tiling, T* x, const T* a) {
  for (int64_t step = 0; step < tiling.order; ++step) Equation(tiling, a, step).Solve(x);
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
