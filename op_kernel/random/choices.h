// Random choices among indices.
#pragma once

#include <cstdint>
#include <string>

#include "op_kernel/random/distributions.h"

namespace foothill::kernel {

/// `samples` of `categories`, for each of `rows`.
struct ChoiceTiling {
  RandomSeed seed;
  int64_t rows;
  int64_t categories;
  int64_t samples;

  std::string Describe() const;
};

/// Every category once, in one row.
void Shuffle(const ChoiceTiling& tiling, int64_t* out);

/// Overwrites `weights`. `order` is scratch of the same shape, or null to draw with replacement.
void ChooseByWeight(const ChoiceTiling& tiling, double* weights, int64_t* order, int64_t* out);

}  // namespace foothill::kernel
