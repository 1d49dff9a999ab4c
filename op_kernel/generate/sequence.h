// Fills a dense array with start + k * step.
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

struct SequenceTiling {
  aclDataType dtype;
  int64_t count;
  Progression<int64_t> integers;  // for an integer dtype, in which it wraps
  Progression<double> reals;      // for a float dtype; each value is rounded once

  std::string Describe() const;
};

void Sequence(const SequenceTiling& tiling, void* out);

}  // namespace foothill::kernel
