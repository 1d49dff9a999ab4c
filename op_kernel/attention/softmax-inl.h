// The online softmax: a weighted sum of values that is rescaled whenever a higher score turns up.
#if defined(FOOTHILL_ATTENTION_SOFTMAX_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_ATTENTION_SOFTMAX_INL_H
#undef FOOTHILL_ATTENTION_SOFTMAX_INL_H
#else
#define FOOTHILL_ATTENTION_SOFTMAX_INL_H
#endif

#include <algorithm>

#include "op_kernel/attention/task-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE::attention {

/// The softmax of each row over the keys so far, in memory that the caller owns.
class OnlineSoftmax {
 public:
  static int64_t SizeFor(const AttentionTiling& tiling) { return tiling.task_rows * PitchFor(tiling); }

  OnlineSoftmax(const AttentionTiling& tiling, float* memory) : memory_(memory), pitch_(PitchFor(tiling)) {}

  OutputMatrix weighted() const { return {memory_, ACL_FLOAT, pitch_, 1}; }
  float* weighted(int64_t row) const { return memory_ + row * pitch_; }
  float& highest(int64_t row) const { return weighted(row + 1)[-1]; }
  float& total(int64_t row) const { return weighted(row + 1)[-2]; }

  void Clear(int64_t row) const {
    std::fill_n(weighted(row), pitch_, 0.0F);
    highest(row) = -kInfinity;
  }

  /// Makes room for scores up to `score`, and returns what they are to be measured from.
  HWY_INLINE Floats Raise(int64_t row, float score) const {
    if (score > highest(row)) {
      if (highest(row) != -kInfinity) Decay(row, ExpOfNonPositive(highest(row) - score));
      highest(row) = score;
    }
    return highest(row) == -kInfinity ? 0.0F : highest(row);  // so that no hidden score becomes inf - inf
  }

  /// Turns `count` scores into weights, and counts them in the total. `addends` may be null. Both are read in
  /// whole packs.
  void Weigh(int64_t row, float* scores, const float* addends, int64_t count) const {
    Floats top = -kInfinity;
    ForEachPack<float>(count, [&](int64_t j, int64_t n) HWY_ATTR {
      Floats score = LoadScores(scores + j);
      if (addends != nullptr) score = WithAddend(score, Load(addends + j));
      if (n < kWidth) score = Select(Floats::Iota() < static_cast<float>(n), score, -kInfinity);
      Store<float>(score, scores + j);
      top = FastMax(top, score);
    });
    const Floats origin = Raise(row, MaxOfLanes(top));
    Floats sum = 0.0F;
    for (int64_t j = 0; j < count; j += kWidth) {
      const Floats weight = ExpOfNonPositive(Load(scores + j) - origin);
      Store<float>(weight, scores + j);
      sum += weight;
    }
    total(row) += SumOfLanes(sum);
  }

  void Merge(int64_t row, const OnlineSoftmax& other) const {
    const Floats weight = ExpOfNonPositive(other.highest(row) - Raise(row, other.highest(row)));
    float* values = weighted(row);
    for (int64_t i = 0; i < pitch_ - kTail; i += kWidth) {
      Store<float>(MulAdd(Load(other.weighted(row) + i), weight, Load(values + i)), values + i);
    }
    total(row) += other.total(row) * hn::GetLane(weight.raw);
  }

 private:
  static constexpr int64_t kTail = 16;  // holds the two scalars, and keeps rows aligned

  HWY_INLINE void Decay(int64_t row, Floats factor) const {
    float* values = weighted(row);
    for (int64_t i = 0; i < pitch_ - kTail; i += kWidth) Store<float>(Load(values + i) * factor, values + i);
    total(row) *= hn::GetLane(factor.raw);
  }

  static int64_t PitchFor(const AttentionTiling& tiling) { return Padded(tiling.value_depth) + kTail; }

  float* memory_;
  int64_t pitch_;
};

}  // namespace foothill::kernel::HWY_NAMESPACE::attention
HWY_AFTER_NAMESPACE();

#endif
