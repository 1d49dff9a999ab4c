#include "op_kernel/elementwise/arithmetic.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "op_kernel/elementwise/arithmetic.cpp"
#include <hwy/foreach_target.h>

#include "op_kernel/elementwise/functor-inl.h"
#include "op_kernel/simd/math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {
namespace {

struct Add : Functor<Add, 2, NumberTypes> {
  static constexpr bool kLoopsOnHalves = true;
  using Narrow = NarrowTypes;

  template <class V>
  static V Apply(V a, V b) {
    return a + b;
  }
};

struct AddScaled : Functor<AddScaled, 3, NumberTypes> {
  template <class V>
  static V Apply(V a, V b, V alpha) {
    return MulAdd(alpha, b, a);
  }
};

struct Sub : Functor<Sub, 2, NumberTypes> {
  static constexpr bool kLoopsOnHalves = true;
  using Narrow = NarrowIntegers;

  template <class V>
  static V Apply(V a, V b) {
    return a - b;
  }
};

struct SubScaled : Functor<SubScaled, 3, NumberTypes> {
  template <class V>
  static V Apply(V a, V b, V alpha) {
    return MulAdd(-alpha, b, a);
  }
};

struct Mul : Functor<Mul, 2, NumberTypes> {
  static constexpr bool kLoopsOnHalves = true;
  using Narrow = NarrowTypes;

  template <class V>
  static V Apply(V a, V b) {
    if constexpr (std::is_same_v<V, Vec<int8_t>> || std::is_same_v<V, Vec<uint8_t>>) {
      // Highway 1.0 has no product of bytes, but the compiler finds one.
      auto product = a.ToArray();
      const auto factor = b.ToArray();
      for (size_t i = 0; i < product.size(); ++i) product[i] = static_cast<typename V::Lane>(product[i] * factor[i]);
      return Load(product.data());
    } else {
      return a * b;
    }
  }
};

struct Div : Functor<Div, 2, InexactTypes> {
  static constexpr bool kLoopsOnHalves = true;

  template <class V>
  static V Apply(V a, V b) {
    return a / b;
  }
};

struct AddQuotient : Functor<AddQuotient, 4, InexactTypes> {
  template <class V>
  static V Apply(V a, V b, V c, V scale) {
    return a + scale * b / c;
  }
};

struct AddProduct : Functor<AddProduct, 4, RealTypes> {
  template <class V>
  static V Apply(V a, V b, V c, V scale) {
    return MulAdd(scale * b, c, a);
  }
};

struct Lerp : Functor<Lerp, 3, RealFloatTypes> {
  /// From the nearer end, so that both ends are exact.
  template <class V>
  static V Apply(V a, V b, V weight) {
    const auto near_a = simd::Abs(weight) < 0.5F;
    return MulAdd(Select(near_a, weight, weight - 1), b - a, Select(near_a, a, b));
  }
};

struct Neg : Functor<Neg, 1, NumberTypes> {
  template <class V>
  static V Apply(V x) {
    return -x;
  }
};

struct Abs : Functor<Abs, 1, NumberTypes> {
  template <class V>
  static V Apply(V x) {
    return simd::Abs(x);
  }
};

struct Sign : Functor<Sign, 1, NumberTypes> {
  template <class V>
  static V Apply(V x) {
    if constexpr (Complex<V>) {
      return x == V{} ? x : x / std::abs(x);
    } else {
      return Select(x > 0, 1, Select(x < 0, -1, 0));
    }
  }
};

}  // namespace
}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::kernel {

FOOTHILL_ELEMENTWISE_OP(Add);
FOOTHILL_ELEMENTWISE_OP(AddScaled);
FOOTHILL_ELEMENTWISE_OP(Sub);
FOOTHILL_ELEMENTWISE_OP(SubScaled);
FOOTHILL_ELEMENTWISE_OP(Mul);
FOOTHILL_ELEMENTWISE_OP(Div);
FOOTHILL_ELEMENTWISE_OP(AddQuotient);
FOOTHILL_ELEMENTWISE_OP(AddProduct);
FOOTHILL_ELEMENTWISE_OP(Lerp);
FOOTHILL_ELEMENTWISE_OP(Neg);
FOOTHILL_ELEMENTWISE_OP(Abs);
FOOTHILL_ELEMENTWISE_OP(Sign);

}  // namespace foothill::kernel
#endif
