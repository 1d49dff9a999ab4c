#include "op_kernel/reduction/dot.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "op_kernel/reduction/dot.cpp"
#include <hwy/foreach_target.h>

#include "op_kernel/rows/row-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {
namespace {

struct Dot : RowFunction<Dot, float, double, int64_t> {
  enum Operand { kX, kY, kSum };

  static aclDataType Storage(aclDataType common) { return op::kFloats.Contains(common) ? ACL_FLOAT : ACL_INT64; }

  template <class T>
  static void Apply(Row<T> row) {
    row.Set(kSum, row.template Sum<kX, kY>([](Vec<T> x, Vec<T> y) { return x * y; }));
  }

  /// Without a sign, so that it wraps.
  static void Apply(Row<int64_t> row) {
    uint64_t sum = 0;
    row.ForEachPiece<kX, kY>([&](int64_t /*start*/, int64_t count, const int64_t* x, const int64_t* y) {
      for (int64_t i = 0; i < count; ++i) sum += ReadElement<uint64_t>(x, i) * ReadElement<uint64_t>(y, i);
    });
    row.Set(kSum, sum);
  }
};

}  // namespace
}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::kernel {

FOOTHILL_ROW_OP(Dot);

}  // namespace foothill::kernel
#endif
