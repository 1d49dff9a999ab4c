#include "op_kernel/elementwise/selection.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "op_kernel/elementwise/selection.cpp"
#include <hwy/foreach_target.h>

#include "op_kernel/elementwise/functor-inl.h"
#include "op_kernel/simd/math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {
namespace {

using OrderedTypes = TypeList<float, double, int32_t, int64_t, uint64_t>;
using EveryType = TypeList<float, double, int32_t, int64_t, uint64_t, std::complex<float>, std::complex<double>>;

template <class T>
HWY_INLINE Vec<T> OneIf(Mask<T> condition) {
  return Select(condition, 1, 0);
}

struct Equal : Functor<Equal, 2, EveryType> {
  template <class V>
  static V Apply(V a, V b) {
    if constexpr (Complex<V>) {
      return a == b ? 1 : 0;
    } else {
      return OneIf(a == b);
    }
  }
};

struct Greater : Functor<Greater, 2, OrderedTypes> {
  template <class V>
  static V Apply(V a, V b) {
    return OneIf(a > b);
  }
};

struct LogicalNot : Functor<LogicalNot, 1, RealTypes> {
  template <class V>
  static V Apply(V x) {
    return OneIf(x == 0);
  }
};

struct Maximum : Functor<Maximum, 2, RealTypes> {
  template <class V>
  static V Apply(V a, V b) {
    return Max(a, b);
  }
};

struct Minimum : Functor<Minimum, 2, RealTypes> {
  template <class V>
  static V Apply(V a, V b) {
    return Min(a, b);
  }
};

struct Clamp : Functor<Clamp, 3, RealTypes> {
  template <class V>
  static V Apply(V x, V least, V most) {
    return Min(Max(x, least), most);
  }
};

struct Threshold : Functor<Threshold, 3, RealTypes> {
  template <class V>
  static V Apply(V x, V threshold, V value) {
    return Select(x <= threshold, value, x);
  }
};

struct Where : Functor<Where, 3, RealTypes> {
  template <class V>
  static V Apply(V condition, V a, V b) {
    return Select(condition != 0, a, b);
  }
};

}  // namespace
}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::kernel {

FOOTHILL_ELEMENTWISE_OP(Equal);
FOOTHILL_ELEMENTWISE_OP(Greater);
FOOTHILL_ELEMENTWISE_OP(LogicalNot);
FOOTHILL_ELEMENTWISE_OP(Maximum);
FOOTHILL_ELEMENTWISE_OP(Minimum);
FOOTHILL_ELEMENTWISE_OP(Clamp);
FOOTHILL_ELEMENTWISE_OP(Threshold);
FOOTHILL_ELEMENTWISE_OP(Where);

}  // namespace foothill::kernel
#endif
