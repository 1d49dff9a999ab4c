// Fills a dense array with independent random values.
#pragma once

#include <cstdint>
#include <string>

#include "acl/acl_base.h"

namespace foothill::kernel {

struct RandomSeed {
  uint64_t seed;
  uint64_t offset;
};

struct Distribution {
  enum class Kind : uint8_t {
    kUniform,    // from [first, second)
    kNormal,     // of mean `first` and deviation `second`
    kBernoulli,  // 1 with probability `first`
    kInteger,    // one of `range` values from `least` up
  };

  Kind kind;
  double first = 0;
  double second = 1;
  int64_t least = 0;
  uint64_t range = 0;
};

struct DrawTiling {
  Distribution distribution;
  RandomSeed seed;
  aclDataType dtype;
  int64_t count;

  std::string Describe() const;
};

void Draw(const DrawTiling& tiling, void* out);

}  // namespace foothill::kernel
