#include "op_kernel/norm/norm_gradients.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <array>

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

/// One channel, whose pieces are its planes.
class Channel final : public RowSource {
 public:
  enum Operand { kX, kDy, kDx };

  Channel(const BatchNormGradientsTiling& tiling, const void* x, const void* dy, void* dx)
      : plane_bytes_(tiling.plane * op::SizeOf(tiling.dtype)),
        sample_bytes_(tiling.channels * plane_bytes_),
        tensors_{const_cast<void*>(x), const_cast<void*>(dy), dx} {
    piece.count = tiling.plane;
    pieces = tiling.samples;
    length = tiling.samples * tiling.plane;
    traffic.price = kCacheLine;
    traffic.bytes = pieces * sample_bytes_ > Traffic::kCachedBytes ? plane_bytes_ : 0;
  }

  void Select(int64_t channel) {
    channel_ = channel;
    Open(0, 0);
  }

  void Open(int64_t index, unsigned operands) override {
    for (const Operand i : {kX, kDy, kDx})
      piece.data[i] = static_cast<std::byte*>(tensors_[i]) + index * sample_bytes_ + channel_ * plane_bytes_;
    // The pass that writes finds the inputs in the cache.
    const bool writes = (operands >> kDx & 1U) != 0;
    traffic.inputs = {{{piece.data[writes ? kDx : kX], sample_bytes_}, {piece.data[kDy], sample_bytes_}}};
    traffic.done = 0;
  }

  void Close(unsigned /*operands*/) override {}

 private:
  const int64_t plane_bytes_;
  const int64_t sample_bytes_;
  const std::array<void*, 3> tensors_;
  int64_t channel_ = 0;
};

void BatchNormGradients(const BatchNormGradientsTiling& tiling, const void* x, const void* dy, const float* means,
                        const float* rstds, const float* gammas, void* dx, double* dgamma, double* dbeta) {
  ParallelEvenly(tiling.channels, GrainFor(2 * tiling.samples * tiling.plane), [&](int64_t begin, int64_t end) {
    Channel channel(tiling, x, dy, dx);
    VisitDtype(FloatElements(), tiling.dtype, [&]<class T>(T) {
      const Row<T> row(channel);
      for (int64_t c = begin; c < end; ++c) {
        channel.Select(c);
        const Floats mean = ReadElement<float>(means, c);
        const Floats rstd = ReadElement<float>(rstds, c);
        const Floats scale = rstd * ReadElement<float>(gammas, c);
        const auto sums = row.template Sum<Channel::kX, Channel::kDy>(
            [=](Floats value, Floats g) { return Pair{g * ((value - mean) * rstd), g}; });
        const Floats slope = (sums.first / -row.length()).Narrow();
        const Floats shift = (sums.second / row.length()).Narrow();
        row.template Write<Channel::kDx, Channel::kX, Channel::kDy>(
            [=](Floats value, Floats g) { return MulAdd((value - mean) * rstd, slope, g - shift) * scale; });
        dgamma[c] = sums.first.First();
        dbeta[c] = sums.second.First();
      }
    });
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

std::string BatchNormGradientsTiling::Describe() const {
  return absl::StrCat("[", samples, ", ", channels, ", ", plane, "]");
}

void BatchNormGradients(const BatchNormGradientsTiling& tiling, const void* x, const void* dy, const float* mean,
                        const float* rstd, const float* gamma, void* dx, double* dgamma, double* dbeta) {
  FOOTHILL_DISPATCH(BatchNormGradients)(tiling, x, dy, mean, rstd, gamma, dx, dgamma, dbeta);
}

}  // namespace foothill::kernel
#endif
