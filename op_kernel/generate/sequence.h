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
  int64_t first;                  // the k of the first element
  bool whole;                     // which of the next two applies
  Progression<int64_t> integers;  // wraps in the dtype
  Progression<double> reals;      // each value is converted once

  std::string Describe() const;
};

void Sequence(const SequenceTiling& tiling, void* out);

}  // namespace foothill::kernel
