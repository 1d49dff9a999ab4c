// The stable order of each row, by a radix sort on keys that compare as the elements do.
#pragma once

#include <cstdint>
#include <limits>
#include <string>

#include "op_kernel/tile/loop_nest.h"
#include "opdev/data_type.h"

namespace foothill::kernel {

/// Positions travel with their keys in 32 bits.
inline constexpr int64_t kMaxSortLength = std::numeric_limits<uint32_t>::max();

struct ArgsortTiling {
  LoopNest rows;  // over the output and the input, a row a tile
  int64_t length;
  int64_t out_stride;  // along a row
  int64_t in_stride;
  aclDataType dtype;
  bool descending;

  std::string Describe() const;
};

/// The size of `buffer`. It is 0 for short rows, which threads sort whole; they share a long one.
int64_t ArgsortBufferBytes(aclDataType dtype, int64_t length);

/// `out` is INT64.
void Argsort(const ArgsortTiling& tiling, void* out, const void* in, void* buffer);

}  // namespace foothill::kernel
