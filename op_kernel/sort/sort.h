// The first elements of each row in stable order: all of them for a sort, and a few for top-k.
#pragma once

#include <cstdint>
#include <limits>
#include <string>

#include "op_kernel/tile/loop_nest.h"
#include "opdev/data_type.h"

namespace foothill::kernel {

/// Positions travel with their keys in 32 bits.
inline constexpr int64_t kMaxSortLength = std::numeric_limits<uint32_t>::max();

struct SortTiling {
  enum Operand { kIndices, kValues, kInput };

  LoopNest rows;  // a row a tile
  int64_t length;
  int64_t wanted;          // the length of the outputs' rows, 1 or more
  int64_t indices_stride;  // along a row
  int64_t values_stride;
  int64_t input_stride;
  aclDataType dtype;
  bool descending;

  std::string Describe() const;
};

/// The size of `buffer`. It is 0 if few elements are wanted, and threads then take rows of their own.
int64_t SortBufferBytes(aclDataType dtype, int64_t length, int64_t wanted);

/// `indices` is INT64. `values` may be null.
void Sort(const SortTiling& tiling, void* indices, void* values, const void* input, void* buffer);

}  // namespace foothill::kernel
