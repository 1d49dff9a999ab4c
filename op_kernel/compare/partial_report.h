// PrecisionReport's figures for a stretch of the arrays.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace foothill::kernel {

struct PartialReport {
  int64_t differing = 0;
  int64_t first = -1;
  int64_t special = 0;
  int64_t ulp = 0;
  double absolute = 0;
  double relative = 0;
  // Wide enough for the square of any f64.
  long double dot = 0;
  long double golden_square = 0;
  long double real_square = 0;

  /// Adds the stretch that follows this one.
  void Append(const PartialReport& next) {
    if (differing == 0) first = next.first;
    differing += next.differing;
    special += next.special;
    ulp = std::max(ulp, next.ulp);
    absolute = std::max(absolute, next.absolute);
    relative = std::max(relative, next.relative);
    dot += next.dot;
    golden_square += next.golden_square;
    real_square += next.real_square;
  }

  double Cosine() const {
    if (golden_square == 0 || real_square == 0) return golden_square == real_square ? 1 : 0;
    return std::clamp(static_cast<double>(dot / std::sqrt(golden_square * real_square)), -1.0, 1.0);
  }
};

}  // namespace foothill::kernel
