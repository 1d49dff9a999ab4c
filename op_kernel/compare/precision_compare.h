// Whether two dense arrays of one float type are equal.
#pragma once

#include <cstdint>
#include <string>

#include "acl/acl_base.h"

namespace foothill::kernel {

struct PrecisionCompareTiling {
  aclDataType dtype;
  int64_t count;
  int64_t chunk;

  std::string Describe() const;
};

void PrecisionCompare(const PrecisionCompareTiling& tiling, const void* golden, const void* real, void* verdict);

}  // namespace foothill::kernel
