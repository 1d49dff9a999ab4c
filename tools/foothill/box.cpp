#include "tools/foothill/box.h"

#include <algorithm>
#include <cmath>

namespace foothill::command {

Dims ChooseExtent(const Layout& a, const Layout& b, int64_t capacity) {
  const size_t rank = a.shape.size();
  Dims extent(rank, 1);
  const auto grow = [&](bool fortran_order, int64_t elements) {
    for (size_t i = 0; i < rank; ++i) {
      const size_t axis = fortran_order ? i : rank - 1 - i;
      extent[axis] = std::min(a.shape[axis], elements / (Product(extent) / extent[axis]));
      if (extent[axis] < a.shape[axis]) break;
    }
  };
  // Opposite orders share the capacity, as the two sides of a blocked transpose do.
  if (a.fortran_order != b.fortran_order) grow(b.fortran_order, static_cast<int64_t>(std::sqrt(capacity)));
  grow(a.fortran_order, capacity);
  return extent;
}

Dims Strides(const Dims& shape, bool fortran_order) {
  Dims strides(shape.size());
  if (fortran_order) {
    std::exclusive_scan(shape.begin(), shape.end(), strides.begin(), int64_t{1}, std::multiplies());
  } else {
    std::exclusive_scan(shape.rbegin(), shape.rend(), strides.rbegin(), int64_t{1}, std::multiplies());
  }
  return strides;
}

bool Advance(Dims& index, const Dims& step, const Dims& limit, bool fortran_order) {
  for (size_t i = 0; i < index.size(); ++i) {
    const size_t axis = fortran_order ? i : index.size() - 1 - i;
    index[axis] += step[axis];
    if (index[axis] < limit[axis]) return true;
    index[axis] = 0;
  }
  return false;
}

Dims CoordinateOf(const Box& box, int64_t n) {
  Dims coordinate = box.origin;
  for (size_t axis = coordinate.size(); axis-- > 0; n /= box.extent[axis]) coordinate[axis] += n % box.extent[axis];
  return coordinate;
}

}  // namespace foothill::command
