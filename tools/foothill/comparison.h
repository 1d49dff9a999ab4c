// How two arrays of one shape differ.
#pragma once

#include <array>

#include "tools/foothill/device.h"
#include "tools/foothill/stored_array.h"

namespace foothill::command {

/// The histogram of absolute errors has a bin for 0, one up to each edge, one above, and one for non-finite mismatches.
inline constexpr std::array kErrorEdges = {0.0, 1e-8, 1e-7, 1e-6, 1e-5, 1e-4, 1e-3, 1e-2, 1e-1, 1.0, 1e1, 1e2};

struct Tolerance {
  double rtol = 0;
  double atol = 0;
};

struct Mismatch {
  Dims coordinate;
  int part;  // 1 for an imaginary part
  long double golden;
  long double actual;
  long double error;  // infinite where the two disagree on NaN or infinity
};

struct Comparison {
  int64_t values = 0;  // a complex element counts twice
  int64_t differing = 0;
  int64_t non_finite = 0;  // among those that differ
  int64_t both_nan = 0;
  LargestErrors largest;
  bool has_ulp = false;
  double cosine = 1;
  std::vector<Mismatch> first;  // in row-major order
  std::vector<Mismatch> worst;
  std::array<int64_t, kErrorEdges.size() + 2> histogram{};
};

/// Reads each array once, `capacity` elements at a time. Both are complex, or neither. A Device must be alive.
Comparison Compare(StoredArray& golden, StoredArray& actual, Tolerance tolerance, int64_t capacity = int64_t{1} << 20);

}  // namespace foothill::command
