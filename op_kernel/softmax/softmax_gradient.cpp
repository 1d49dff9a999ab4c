#include "op_kernel/softmax/softmax_gradient.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "op_kernel/softmax/softmax_gradient.cpp"
#include <hwy/foreach_target.h>

#include "op_kernel/rows/row-inl.h"
#include "op_kernel/simd/math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {
namespace {

constexpr int kG = 0;
constexpr int kY = 1;
constexpr int kOut = 2;

struct SoftmaxGradient : RowFunction<SoftmaxGradient, Float16, BFloat16, float> {
  static constexpr int64_t kPasses = 2;
  static constexpr int64_t kShortRow = 32;

  template <class T>
  static void Apply(Row<T> row) {
    const Floats expected = row.template Sum<kG, kY>([](Floats g, Floats y) { return g * y; }).Narrow();
    row.template Write<kOut, kG, kY>([=](Floats g, Floats y) { return y * (g - expected); });
  }
};

struct LogSoftmaxGradient : RowFunction<LogSoftmaxGradient, Float16, BFloat16, float> {
  static constexpr int64_t kWork = 4;
  static constexpr int64_t kPasses = 2;
  static constexpr int64_t kShortRow = 32;

  template <class T>
  static void Apply(Row<T> row) {
    const Floats total = row.template Sum<kG>([](Floats g) { return g; }).Narrow();
    row.template Write<kOut, kG, kY>([=](Floats g, Floats y) { return MulAdd(Exp(y), -total, g); });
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
