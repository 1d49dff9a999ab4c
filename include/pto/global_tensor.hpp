// A strided view of global memory with five axes. C++17.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "foothill/ascendc/tile_access.h"

namespace pto {

/// For a size or a stride that the constructor is given.
inline constexpr int DYNAMIC = -1;

}  // namespace pto

namespace foothill::ascendc {

template <class... Values>
using IfIntegers = std::enable_if_t<(std::is_integral_v<Values> && ...)>;

/// `Static`, with `values` in the places that are DYNAMIC.
template <int64_t... Static, class... Values>
constexpr FiveAxes ResolveAxes(Values... values) {
  constexpr size_t kDynamic = (size_t{Static == pto::DYNAMIC} + ...);
  constexpr bool kAllGiven = sizeof...(Values) == sizeof...(Static);
  static_assert(sizeof...(Values) == kDynamic || kAllGiven, "give a value for each DYNAMIC axis, or for all five");
  const FiveAxes given{static_cast<int64_t>(values)...};
  FiveAxes axes{Static...};
  for (size_t axis = 0, next = 0; axis < axes.size(); ++axis) {
    if (axes[axis] == pto::DYNAMIC) axes[axis] = given[kAllGiven ? axis : next++];
  }
  return axes;
}

}  // namespace foothill::ascendc

namespace pto {

/// ND has contiguous rows, and DN contiguous columns.
enum class Layout { ND, DN };

struct GlobalTensorDim {
  enum : int { DIM_0, DIM_1, DIM_2, DIM_3, DIM_4, TOTAL_DIM };
};

template <int64_t N1 = DYNAMIC, int64_t N2 = DYNAMIC, int64_t N3 = DYNAMIC, int64_t N4 = DYNAMIC, int64_t N5 = DYNAMIC>
struct Shape {
  static constexpr foothill::ascendc::FiveAxes staticShape{N1, N2, N3, N4, N5};

  template <class... Values, class = foothill::ascendc::IfIntegers<Values...>>
  constexpr Shape(Values... values) : shape(foothill::ascendc::ResolveAxes<N1, N2, N3, N4, N5>(values...)) {}

  foothill::ascendc::FiveAxes shape;
};

/// In elements.
template <int64_t S1 = DYNAMIC, int64_t S2 = DYNAMIC, int64_t S3 = DYNAMIC, int64_t S4 = DYNAMIC, int64_t S5 = DYNAMIC>
struct Stride {
  static constexpr foothill::ascendc::FiveAxes staticStride{S1, S2, S3, S4, S5};

  template <class... Values, class = foothill::ascendc::IfIntegers<Values...>>
  constexpr Stride(Values... values) : stride(foothill::ascendc::ResolveAxes<S1, S2, S3, S4, S5>(values...)) {}

  foothill::ascendc::FiveAxes stride;
};

template <class Element, class ShapeType, class StrideType, Layout Order = Layout::ND>
class GlobalTensor {
 public:
  using DType = Element;
  using Shape = ShapeType;
  using Stride = StrideType;

  static constexpr Layout layout = Order;

  GlobalTensor(DType* data = nullptr, const Shape& shape = {}, const Stride& stride = {})
      : data_(data), shape_(shape), stride_(stride) {}

  /// Nothing is checked through this.
  DType* data() const { return data_; }

  int64_t GetShape(int axis) const { return shape_.shape.at(axis); }
  int64_t GetStride(int axis) const { return stride_.stride.at(axis); }

  template <int Axis>
  static constexpr int64_t GetShape() {
    return std::get<Axis>(Shape::staticShape);
  }

  template <int Axis>
  static constexpr int64_t GetStride() {
    return std::get<Axis>(Stride::staticStride);
  }

  void Assign(DType* data) { data_ = data; }
  foothill::ascendc::GlobalRegion region() const { return {data_, shape_.shape, stride_.stride}; }

 private:
  DType* data_;
  Shape shape_;
  Stride stride_;
};

/// Points `tensor` elsewhere, with the same shape and strides.
template <class GlobalData>
auto TASSIGN(GlobalData& tensor, typename GlobalData::DType* address) -> decltype(tensor.Assign(address)) {
  tensor.Assign(address);
}

}  // namespace pto
