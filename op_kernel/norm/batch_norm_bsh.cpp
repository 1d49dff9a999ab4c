#include "op_kernel/norm/batch_norm_bsh.h"

#include <absl/strings/str_cat.h>
#include <hwy/cache_control.h>

#include <algorithm>
#include <cmath>

#include "op_kernel/tile/block_copy.h"
#include "runtime/parallel.h"
#include "runtime/scratch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "op_kernel/norm/batch_norm_bsh.cpp"
#include <hwy/foreach_target.h>

#include "op_kernel/simd/memory-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {
namespace {

using Floats = Vec<float>;

/// Of some of a column's values.
struct Moments {
  double count;
  double mean;
  double squares;  // the sum of squared deviations from the mean

  /// Chan's update, which never subtracts one large sum from another.
  void Merge(const Moments& other) {
    if (count == 0) {
      *this = other;
      return;
    }
    const double total = count + other.count;
    const double gap = other.mean - mean;
    squares += other.squares + gap * gap * (count * other.count / total);
    mean = (mean * count + other.mean * other.count) / total;
    count = total;
  }
};

/// In f64, for the rare column whose squared deviations overflow f32 or vanish in it.
[[gnu::cold]] Moments WideMoments(const float* column, int64_t rows, int64_t pitch) {
  Moments moments{static_cast<double>(rows), 0, 0};
  for (int64_t row = 0; row < rows; ++row) moments.mean += column[row * pitch];
  moments.mean /= moments.count;
  for (int64_t row = 0; row < rows; ++row) {
    const double deviation = column[row * pitch] - moments.mean;
    moments.squares += deviation * deviation;
  }
  return moments;
}

template <class T>
struct Tensors {
  const T* x;
  const T* gamma;
  const T* beta;
  T* y;
  T* mean;
  T* variance;
};

/// All rows of a few columns.
template <class T>
class Strip {
 public:
  Strip(const BatchNormTiling& tiling, const Tensors<T>& tensors, int64_t first, int64_t width)
      : tiling_(tiling), tensors_(tensors), first_(first), width_(width) {}

  /// `following` is how many of the columns after these this thread will take next.
  void Run(int64_t following) const {
    const Scratch<Moments> moments(tiling_.segments * pitch_);
    std::fill_n(moments.data(), tiling_.segments * pitch_, Moments{});
    if (tiling_.rows <= tiling_.tile_rows) {
      const Scratch<float> tile(tiling_.rows * pitch_);
      Accumulate(0, tiling_.rows, tile.data(), moments.data());
      Finish(moments.data());
      return Normalize(tile.data(), pitch_, 0, tiling_.rows, following);
    }
    ParallelFor(tiling_.segments,
                [&](int64_t segment) { AccumulateSegment(segment, moments.data() + segment * pitch_); });
    for (int64_t segment = 1; segment < tiling_.segments; ++segment) {
      for (int64_t j = 0; j < width_; ++j) moments[j].Merge(moments[segment * pitch_ + j]);
    }
    Finish(moments.data());
    ParallelRanges(tiling_.rows, GrainFor(pitch_),
                   [&](int64_t begin, int64_t end) { Normalize(tensors_.x + first_, tiling_.columns, begin, end, 0); });
  }

 private:
  void AccumulateSegment(int64_t segment, Moments* moments) const {
    const Scratch<float> tile(tiling_.tile_rows * pitch_);
    const int64_t tiles = CeilDiv(tiling_.rows, tiling_.tile_rows);
    for (int64_t index = tiles * segment / tiling_.segments; index < tiles * (segment + 1) / tiling_.segments;
         ++index) {
      const int64_t row = index * tiling_.tile_rows;
      Accumulate(row, std::min(tiling_.tile_rows, tiling_.rows - row), tile.data(), moments);
    }
  }

  /// Copies `rows` rows into the dense `tile`, since rows a power of two apart would evict each other from the cache,
  /// and merges their moments. The first pass finds a rough mean and the second measures deviations from it, so no
  /// digits cancel however far the mean is from zero.
  void Accumulate(int64_t first_row, int64_t rows, float* tile, Moments* moments) const {
    constexpr int64_t kRowsAhead = 4;  // a row's piece is too short for the hardware to prefetch
    constexpr int64_t kBand = 8;       // rows summed in registers; few enough to stay in the first cache
    const int64_t width = width_;
    const int64_t pitch = pitch_;
    const Scratch<float> sums(3 * pitch);
    float* const rough = sums.data();
    float* const drift = rough + pitch;
    float* const squares = drift + pitch;
    const float share = 1.0F / static_cast<float>(rows);
    std::fill_n(sums.data(), 3 * pitch, 0.0F);
    for (int64_t row = 0; row < rows; ++row) {
      const T* in = tensors_.x + (first_row + row) * tiling_.columns + first_;
      const T* ahead = row + kRowsAhead < rows ? in + kRowsAhead * tiling_.columns : in;
      ForEachPack<float>(width, [=](int64_t j, int64_t n) {
        hwy::Prefetch(ahead + j);
        const Floats value = LoadFirst(in + j, n);
        Store(value, tile + row * pitch + j);
        Store(MulAdd(value, share, Load(rough + j)), rough + j);
      });
    }
    for (int64_t band = 0; band < rows; band += kBand) {
      const int64_t end = std::min(rows, band + kBand);
      for (int64_t j = 0; j < width; j += kLanes<float>) {
        const Floats centre = Load(rough + j);
        Floats sum = 0.0F;
        Floats square = 0.0F;
        for (int64_t row = band; row < end; ++row) {
          const Floats deviation = Load(tile + row * pitch + j) - centre;
          sum += deviation;
          square = MulAdd(deviation, deviation, square);
        }
        Store(sum + Load(drift + j), drift + j);
        Store(square + Load(squares + j), squares + j);
      }
    }
    const auto count = static_cast<double>(rows);
    for (int64_t j = 0; j < width; ++j) {
      if (!std::isfinite(squares[j]) || squares[j] + tiling_.eps < 0x1p-100) {
        moments[j].Merge(WideMoments(tile + j, rows, pitch));
        continue;
      }
      const double shift = drift[j] / count;
      moments[j].Merge({count, rough[j] + shift, std::max(squares[j] - shift * shift * count, 0.0)});
    }
  }

  /// Stores mean and variance. For Normalize the mean is split into two floats, as one would be too coarse.
  void Finish(const Moments* moments) const {
    for (int64_t j = 0; j < width_; ++j) {
      const double variance = moments[j].squares / moments[j].count;
      tensors_.mean[first_ + j] = static_cast<T>(moments[j].mean);
      tensors_.variance[first_ + j] = static_cast<T>(variance);
      mean_high_[j] = static_cast<float>(moments[j].mean);
      mean_low_[j] = static_cast<float>(moments[j].mean - mean_high_[j]);
      inverse_deviation_[j] = static_cast<float>(1 / std::sqrt(variance + tiling_.eps));
    }
  }

  /// Meanwhile it prefetches the `following` columns, so that memory is read and written at the same time.
  template <class Source>
  void Normalize(const Source* source, int64_t stride, int64_t begin, int64_t end, int64_t following) const {
    const int64_t row_bytes = width_ * sizeof(T);
    const bool stream =
        row_bytes >= 256 && tensors_.x != tensors_.y && ShouldStream(2 * tiling_.rows * tiling_.columns * sizeof(T));
    const Scratch<T> staged(pitch_);
    const float* high = mean_high_.data();
    const float* low = mean_low_.data();
    const float* inverse = inverse_deviation_.data();
    for (int64_t row = begin; row < end; ++row) {
      const Floats gamma = static_cast<float>(tensors_.gamma[row]);
      const Floats beta = static_cast<float>(tensors_.beta[row]);
      const Source* in = source + row * stride;
      const T* next = tensors_.x + row * tiling_.columns + first_ + width_;
      T* y = tensors_.y + row * tiling_.columns + first_;
      const bool direct = stream && CanStream(y, row_bytes);
      T* out = stream && !direct ? staged.data() : y;
      ForEachPack<float>(width_, [=](int64_t j, int64_t n) {
        if (j < following) hwy::Prefetch(next + j);
        const Floats deviation = LoadFirst(in + j, n) - Load(high + j) - Load(low + j);
        StoreFirst(MulAdd(deviation * Load(inverse + j), gamma, beta), out + j, n, direct);
      });
      if (out != y) StreamBytes(y, out, row_bytes);
    }
    if (stream) FinishStreaming();
  }

  const BatchNormTiling& tiling_;
  const Tensors<T> tensors_;
  const int64_t first_;
  const int64_t width_;
  const int64_t pitch_ = RoundUp(width_, BatchNormTiling::kColumnUnit);
  const Scratch<float> mean_high_{pitch_};
  const Scratch<float> mean_low_{pitch_};
  const Scratch<float> inverse_deviation_{pitch_};
};

void BatchNormBsh(const BatchNormTiling& tiling, const void* x, const void* gamma, const void* beta, void* y,
                  void* mean, void* variance) {
  VisitDtype(FloatElements(), tiling.dtype, [&]<class T>(T) {
    const Tensors<T> tensors{static_cast<const T*>(x), static_cast<const T*>(gamma), static_cast<const T*>(beta),
                             static_cast<T*>(y),       static_cast<T*>(mean),        static_cast<T*>(variance)};
    ParallelRanges(tiling.columns, tiling.task_columns, [&](int64_t begin, int64_t end) {
      for (int64_t first = begin; first < end; first += tiling.tile_columns) {
        const int64_t width = std::min(tiling.tile_columns, end - first);
        Strip<T>(tiling, tensors, first, width).Run(end - first - width);
      }
    });
  });
}

}  // namespace
}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::kernel {

std::string BatchNormTiling::Describe() const {
  return absl::StrCat("[", rows, ", ", columns, "] in tiles of [", tile_rows, ", ", tile_columns, "], ",
                      rows <= tile_rows ? "read once" : absl::StrCat("read twice, ", segments, " segment(s)"));
}

void BatchNormBsh(const BatchNormTiling& tiling, const void* x, const void* gamma, const void* beta, void* y,
                  void* mean, void* variance) {
  FOOTHILL_DISPATCH(BatchNormBsh)(tiling, x, gamma, beta, y, mean, variance);
}

}  // namespace foothill::kernel
#endif
