#include "op_kernel/norm/norm_gradients.h"

#include <absl/strings/str_cat.h>

#include <algorithm>

#include "runtime/parallel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "op_kernel/norm/norm_gradients.cpp"
#include <hwy/foreach_target.h>

#include "op_kernel/rows/row-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {
namespace {

struct NormInputGradient : RowFunction<NormInputGradient, Float16, BFloat16, float> {
  enum Operand { kX, kDy, kGamma, kMean, kRstd, kDx };

  static constexpr int64_t kPasses = 2;
  static constexpr int64_t kShortRow = 32;

  template <class T>
  static void Apply(Row<T> row) {
    const Floats mean = row.Get(kMean);
    const Floats rstd = row.Get(kRstd);
    const auto unit = [=](Floats x) { return (x - mean) * rstd; };
    const auto sums = row.template Sum<kX, kDy, kGamma>(
        [=](Floats x, Floats dy, Floats gamma) { return Pair{dy * gamma, dy * gamma * unit(x)}; });

    // What flows back through the mean, and through rstd.
    const Floats shift = row.parameter() != 0 ? (sums.first / row.length()).Narrow() : 0.0F;
    const Floats slope = (sums.second / row.length()).Narrow();
    row.template Write<kDx, kX, kDy, kGamma>(
        [=](Floats x, Floats dy, Floats gamma) { return (dy * gamma - shift - unit(x) * slope) * rstd; });
  }
};

struct NormParameterSums : RowFunction<NormParameterSums, Float16, BFloat16, float> {
  enum Operand { kX, kDy, kMean, kRstd, kDgamma, kDbeta };

  static constexpr int64_t kPasses = 1;
  static constexpr int64_t kShortRow = 16;

  template <class T>
  static void Apply(Row<T> row) {
    const Floats mean = row.Get(kMean);
    const Floats rstd = row.Get(kRstd);
    const auto sums =
        row.template Sum<kX, kDy>([=](Floats x, Floats dy) { return Pair{dy * ((x - mean) * rstd), dy}; });
    row.Set(kDgamma, sums.first);
    row.Set(kDbeta, sums.second);
  }
};

template <class T>
void AddRowToSums(const T* x, const T* dy, float mean, float rstd, int64_t count, float* dgamma, float* dbeta) {
  ForEachPack<T>(count, [=](int64_t i, int64_t n) {
    const Floats term = LoadFirst(dy + i, n);
    StoreFirst(MulAdd((LoadFirst(x + i, n) - mean) * rstd, term, LoadFirst(dgamma + i, n)), dgamma + i, n);
    StoreFirst(LoadFirst(dbeta + i, n) + term, dbeta + i, n);
  });
}

void NormColumnSums(const NormColumnSumsTiling& tiling, const void* x, const void* dy, const float* mean,
                    const float* rstd, float* dgamma, float* dbeta) {
  constexpr int64_t kRows = NormColumnSumsTiling::kBlockRows;
  constexpr int64_t kColumns = 1024;  // their sums stay in the first-level cache
  const int64_t strips = CeilDiv(tiling.columns, kColumns);
  const int64_t grain = GrainFor(kRows * std::min(tiling.columns, kColumns));
  ParallelRanges(CeilDiv(tiling.rows, kRows) * strips, grain, [&](int64_t begin, int64_t end) {
    for (int64_t tile = begin; tile < end; ++tile) {
      const int64_t block = tile / strips;
      const int64_t column = tile % strips * kColumns;
      const int64_t count = std::min(kColumns, tiling.columns - column);
      const int64_t sums = block * tiling.columns + column;
      std::fill_n(dgamma + sums, count, 0.0F);
      std::fill_n(dbeta + sums, count, 0.0F);
      VisitDtype(FloatElements(), tiling.dtype, [&]<class T>(T) {
        for (int64_t row = block * kRows; row < std::min(tiling.rows, (block + 1) * kRows); ++row) {
          const int64_t first = row * tiling.columns + column;
          AddRowToSums(static_cast<const T*>(x) + first, static_cast<const T*>(dy) + first,
                       mean != nullptr ? ReadElement<float>(mean, row) : 0, ReadElement<float>(rstd, row), count,
                       dgamma + sums, dbeta + sums);
        }
      });
    }
  });
}

}  // namespace
}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::kernel {

FOOTHILL_ROW_OP(NormInputGradient);
FOOTHILL_ROW_OP(NormParameterSums);

std::string NormColumnSumsTiling::Describe() const {
  return absl::StrCat("[", rows, ", ", columns, "] in blocks of ", kBlockRows, " rows");
}

void NormColumnSums(const NormColumnSumsTiling& tiling, const void* x, const void* dy, const float* mean,
                    const float* rstd, float* dgamma, float* dbeta) {
  FOOTHILL_DISPATCH(NormColumnSums)(tiling, x, dy, mean, rstd, dgamma, dbeta);
}

}  // namespace foothill::kernel
#endif
