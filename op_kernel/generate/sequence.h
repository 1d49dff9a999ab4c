// Fills a dense array with evenly spaced values.
#pragma once

#include <cstdint>
#include <string>

#include "acl/acl_base.h"

namespace foothill::kernel {

template <class T>
struct Progression {
  T start;
  T step;
};

/// start + k * step.
struct SequenceTiling {
  aclDataType dtype;
  int64_t count;
  int64_t first;                  // the k of the first element
  bool whole;                     // which of the next two applies
  Progression<int64_t> integers;  // wraps in the dtype
  Progression<double> reals;      // each value is converted once
  double unit;                    // a power of two, in which `reals` count

  std::string Describe() const;
};

void Sequence(const SequenceTiling& tiling, void* out);

/// From `start` to `end`, both included.
struct SpacingTiling {
  int64_t start;
  int64_t end;
  int64_t count;

  std::string Describe() const;
};

/// For integers that f64 does not hold. Each value is the exact one, truncated.
void SpaceExactly(const SpacingTiling& tiling, void* out);

}  // namespace foothill::kernel
