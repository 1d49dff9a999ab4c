// Finds an index that is out of range, before anything is written.
#pragma once

#include <cstdint>

#include "opdev/data_type.h"
#include "opdev/shape.h"
#include "runtime/parallel.h"

namespace foothill::kernel {

struct IndexRange {
  const char* name;   // of the argument that holds the indices
  aclDataType dtype;  // INT32 or INT64
  op::Shape shape;    // not empty
  op::Strides strides;
  int64_t limit;      // an index must be below this
  int64_t least = 0;  // and not below this, which is not positive
};

/// Fails the stream with the position and value of the first bad index in row-major order. Threads share more
/// than `grain` indices.
void CheckIndices(const IndexRange& range, const void* indices, int64_t grain = GrainFor(1));

}  // namespace foothill::kernel
