// Cutting an array into boxes that fit in memory.
#pragma once

#include "tools/foothill/layout.h"

namespace foothill::command {

struct Box {
  Dims origin;
  Dims extent;
};

/// The extent of at most `capacity` elements that lies in the longest runs in both files. Their shape is not empty.
Dims ChooseExtent(const Layout& a, const Layout& b, int64_t capacity);

Dims Strides(const Dims& shape, bool fortran_order);

/// Steps `index` through `limit` in row-major or Fortran order. Returns false after the last.
bool Advance(Dims& index, const Dims& step, const Dims& limit, bool fortran_order = false);

/// The coordinate in the array of the box's nth element, in row-major order.
Dims CoordinateOf(const Box& box, int64_t n);

}  // namespace foothill::command
