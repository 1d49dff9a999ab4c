// Keeps f32 sums from drifting when they are added to very many times.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "runtime/scratch.h"

namespace foothill::kernel {

/// Moves the caller's sums into f64 totals after every `period` steps. With no more steps than that it does nothing.
class LongSums {
 public:
  LongSums(float* sums, int64_t count, int64_t most_steps, int64_t period = 64)
      : sums_(sums), count_(count), period_(period) {
    if (most_steps > period) std::fill_n(totals_.emplace(count).data(), count, 0.0);
  }

  /// To be called each time that the sums have been added to.
  void Step() {
    if (!totals_ || ++steps_ % period_ != 0) return;
    for (int64_t i = 0; i < count_; ++i) (*totals_)[i] += sums_[i];
    std::fill_n(sums_, count_, 0.0F);
  }

  /// Returns the totals to the sums, once.
  void Finish() const {
    if (!totals_) return;
    for (int64_t i = 0; i < count_; ++i) sums_[i] = static_cast<float>(sums_[i] + (*totals_)[i]);
  }

 private:
  float* sums_;
  int64_t count_;
  int64_t period_;
  int64_t steps_ = 0;
  std::optional<Scratch<double>> totals_;
};

}  // namespace foothill::kernel
