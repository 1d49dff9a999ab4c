#include "op_kernel/softmax/softmax_gradient.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "op_kernel/softmax/softmax_gradient.cpp"
#include <hwy/foreach_target.h>

#include "op_kernel/rows/wide_row-inl.h"
#include "op_kernel/simd/math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {
namespace {

constexpr int kG = 0;
constexpr int kY = 1;
constexpr int kOut = 2;

struct SoftmaxGradient : WideningRowFunction<SoftmaxGradient, Float16, BFloat16, float> {
  static constexpr int64_t kPasses = 2;
  static constexpr int64_t kShortRow = 32;

  template <class R, class V = typename R::V>
  static bool Attempt(R row) {
    const V expected = row.Round(row.template Sum<kG, kY>([](V g, V y) { return g * y; }));
    if (row.MustWidenUnless(IsModerate(AsFloats(expected)))) return false;
    row.template Write<kOut, kG, kY>([=](V g, V y) { return y * (g - expected); });
    return true;
  }
};

struct LogSoftmaxGradient : WideningRowFunction<LogSoftmaxGradient, Float16, BFloat16, float> {
  static constexpr int64_t kWork = 4;
  static constexpr int64_t kPasses = 2;
  static constexpr int64_t kShortRow = 32;

  template <class R, class V = typename R::V>
  static bool Attempt(R row) {
    const V total = row.Round(row.template Sum<kG>([](V g) { return g; }));
    if (row.MustWidenUnless(CannotMagnifyUnderflow(AsFloats(total)))) return false;
    row.template Write<kOut, kG, kY>([=](V g, V y) { return MulAdd(Exp(y), -total, g); });
    return true;
  }
};

}  // namespace
}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::kernel {

FOOTHILL_ROW_OP(SoftmaxGradient);
FOOTHILL_ROW_OP(LogSoftmaxGradient);

}  // namespace foothill::kernel
#endif
