#include "op_kernel/random/choices.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <utility>

#include "op_kernel/random/philox.h"
#include "runtime/error.h"
#include "runtime/parallel.h"

namespace foothill::kernel {
namespace {

void CheckWeights(std::span<const double> weights, int64_t row, int64_t needed) {
  int64_t positive = 0;
  for (size_t i = 0; i < weights.size(); ++i) {
    if (!std::isfinite(weights[i]) || weights[i] < 0) {
      Fail(ACL_ERROR_RT_VECTOR_CORE_EXCEPTION, "self must hold finite weights of at least 0, got ", weights[i], " at ",
           i, " of row ", row);
    }
    positive += weights[i] > 0 ? 1 : 0;
  }
  if (positive < needed) {
    Fail(ACL_ERROR_RT_VECTOR_CORE_EXCEPTION, "self must have at least ", needed, " positive weights in each row, got ",
         positive, " in row ", row);
  }
}

void WithReplacement(const Philox& philox, int64_t row, std::span<double> weights, std::span<int64_t> out) {
  const double largest = std::ranges::max(weights);
  for (double& weight : weights) weight /= largest;  // so that their sum is finite
  std::partial_sum(weights.begin(), weights.end(), weights.begin());
  uint64_t block = row * out.size();
  for (int64_t& index : out)
    index = std::ranges::upper_bound(weights, philox.Fraction(block++) * weights.back()) - weights.begin();
}

// Each category arrives after an exponential time at the rate of its weight, and the first to arrive are chosen.
void WithoutReplacement(const Philox& philox, int64_t row, std::span<double> weights, std::span<int64_t> order,
                        std::span<int64_t> out) {
  uint64_t block = row * weights.size();
  for (double& weight : weights) {
    const double time = -std::log1p(-philox.Fraction(block++));
    weight = weight > 0 ? std::log(time) - std::log(weight) : INFINITY;
  }
  std::iota(order.begin(), order.end(), 0);
  std::ranges::partial_sort_copy(
      order, out, [&](int64_t a, int64_t b) { return std::pair(weights[a], a) < std::pair(weights[b], b); });
}

}  // namespace

std::string ChoiceTiling::Describe() const {
  return absl::StrCat(samples, " of ", categories, " in ", rows, " rows, seed ", seed.seed, ", offset ", seed.offset);
}

void Shuffle(const ChoiceTiling& tiling, int64_t* out) {
  const Philox philox{tiling.seed};
  for (int64_t i = 0; i < tiling.categories; ++i) {
    out[i] = i;
    std::swap(out[i], out[philox.Below(i + 1, i)]);
  }
}

void ChooseByWeight(const ChoiceTiling& tiling, double* weights, int64_t* order, int64_t* out) {
  const Philox philox{tiling.seed};
  const int64_t categories = tiling.categories;
  ParallelRanges(tiling.rows, GrainFor(16 * (categories + tiling.samples)), [&](int64_t begin, int64_t end) {
    for (int64_t row = begin; row < end; ++row) {
      const std::span row_weights(weights + row * categories, categories);
      const std::span chosen(out + row * tiling.samples, tiling.samples);
      CheckWeights(row_weights, row, order != nullptr ? tiling.samples : 1);
      if (order == nullptr) {
        WithReplacement(philox, row, row_weights, chosen);
      } else {
        WithoutReplacement(philox, row, row_weights, std::span(order + row * categories, categories), chosen);
      }
    }
  });
}

}  // namespace foothill::kernel
