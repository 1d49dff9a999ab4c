// Scatters that add or multiply floats narrower than f64. All that meets in an element is combined in f64, in the order
// of the indices, and rounded once. The two kernels give the same results.
#pragma once

#include <cstdint>
#include <string>

#include "op_kernel/index/index_check.h"
#include "op_kernel/index/indexed_copy.h"
#include "op_kernel/tile/loop_nest.h"

namespace foothill::kernel {

inline constexpr op::DtypeSet kAccumulatedWide = op::kFloats | op::DtypeSet{ACL_COMPLEX64};

/// A line is a run along the indexed axis, and a strip is a few lines side by side. Strides are those of the target,
/// the source and the indices.
struct AccumulateTiling {
  LoopNest lines;  // a tile is a strip
  Loop along;      // over the indices of a line; the target's stride is for each unit of an index
  IndexRange range;
  aclDataType dtype;  // one of kAccumulatedWide
  Combine combine;    // not kReplace

  std::string Describe() const;
};

// Neither writes to the target if an index is out of range.

/// Keeps a total for each element of a strip of the target. `totals` has room for those of all strips, as DOUBLE or
/// COMPLEX128, or is null if a strip's are few enough for a thread's scratch memory.
void AccumulateInTotals(const AccumulateTiling& tiling, void* to, void* totals, const void* from, const void* indices);

/// Follows runs of equal indices, so its cost does not depend on the target's size. `sorted` and `order` come from a
/// stable sort of each line's indices, and the tiling has their strides. The lines of a strip share their indices.
void AccumulateSorted(const AccumulateTiling& tiling, void* to, const void* from, const void* indices,
                      const void* sorted, const int64_t* order);

}  // namespace foothill::kernel
