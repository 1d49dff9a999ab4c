#include "op_kernel/reduction/reducers.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "op_kernel/reduction/reducers.cpp"
#include <hwy/foreach_target.h>

#include "op_kernel/reduction/reducer-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {
namespace {

struct Sum : Reducer<Sum> {
  template <class T>
  static constexpr T kIdentity{0};

  template <class V>
  static V Combine(V a, V b) {
    return a + b;
  }
};

}  // namespace
}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::kernel {

FOOTHILL_REDUCTION_OP(Sum);

}  // namespace foothill::kernel
#endif
