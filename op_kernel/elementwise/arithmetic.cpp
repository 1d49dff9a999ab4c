#include "op_kernel/elementwise/arithmetic.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "op_kernel/elementwise/arithmetic.cpp"
#include <hwy/foreach_target.h>

#include "op_kernel/elementwise/functor-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {
namespace {

struct Add : Functor<Add, 2, NumberTypes> {
  static constexpr bool kCheap = true;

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

}  // namespace
}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::kernel {

FOOTHILL_ELEMENTWISE_OP(Add);
FOOTHILL_ELEMENTWISE_OP(AddScaled);

}  // namespace foothill::kernel
#endif
