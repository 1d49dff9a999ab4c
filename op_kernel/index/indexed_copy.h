// Gathers and scatters: copies in which an index picks the position along one axis of the source or of the target.
#pragma once

#include <cstdint>
#include <string>

#include "op_kernel/index/index_check.h"
#include "op_kernel/tile/loop_nest.h"

namespace foothill::kernel {

/// What becomes of the target's element. The values are those of the scatter operators' `reduce`.
enum class Combine { kReplace, kAdd, kMultiply };

struct IndexedCopyTiling {
  /// Over the target, the source and the indices. A tile spans two loops and runs in order, so a scatter is
  /// deterministic if one tile holds all that can meet in an element.
  LoopNest nest;
  int64_t to_jump;  // in elements, for each unit of an index; 0 on the side that is not indexed
  int64_t from_jump;
  IndexRange range;
  aclDataType dtype;
  Combine combine;
  const void* listed;  // the indices, where they are an attribute and not a tensor

  std::string Describe() const;
};

/// Writes nothing if an index is out of range. Each sum or product is rounded to the dtype; see accumulate.h.
void IndexedCopy(const IndexedCopyTiling& tiling, void* to, const void* from, const void* indices);

}  // namespace foothill::kernel
