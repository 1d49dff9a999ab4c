// Where an array's values lie in a file.
#pragma once

#include <absl/strings/str_join.h>

#include <cstdint>
#include <functional>
#include <numeric>
#include <vector>

#include "tools/foothill/bad_input.h"
#include "tools/foothill/dtype.h"

namespace foothill::command {

using Dims = std::vector<int64_t>;

struct Layout {
  const Dtype* dtype = nullptr;  // null where the file does not name one
  Dims shape;
  bool fortran_order = false;
  bool big_endian = false;
  int64_t offset = 0;  // of the first value, in bytes
};

inline int64_t Product(const Dims& dims) {
  return std::accumulate(dims.begin(), dims.end(), int64_t{1}, std::multiplies());
}

inline std::string ToString(const Dims& dims) { return absl::StrCat("[", absl::StrJoin(dims, ", "), "]"); }

/// Keeps every product of dimensions, times an element's size, within int64_t.
inline void CheckShape(const Dims& shape) {
  constexpr size_t kMaxRank = 64;  // as in NumPy
  if (shape.size() > kMaxRank) throw BadInput("the rank must be at most ", kMaxRank, ", got ", shape.size());
  int64_t room = int64_t{1} << 56;
  for (const int64_t size : shape) {
    if (size < 0 || size > room)
      throw BadInput("the shape must have sizes of 0 or more and at most 2^56 elements, got ", ToString(shape));
    if (size > 0) room /= size;
  }
}

}  // namespace foothill::command
