#include "op_kernel/reduction/dot.h"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "op_kernel/reduction/dot.cpp"
#include <hwy/foreach_target.h>

#include "op_kernel/rows/wide_row-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {
namespace {

struct Dot : RowFunction<Dot, float, double, int64_t> {
  enum Operand { kX, kY, kSum };

  static aclDataType Storage(aclDataType common) { return op::kFloats.Contains(common) ? ACL_FLOAT : ACL_INT64; }

  static void Apply(Row<float> row) {
    AttemptOrWiden(row, [](auto either) {
      const Wide<float> sum = either.template Sum<kX, kY>([](auto x, auto y) { return x * y; });
      if (either.MustWidenUnless(IsTrustworthy(sum))) return false;
      either.Set(kSum, sum);
      return true;
    });
  }

  static void Apply(Row<double> row) {
    const double quick = row.Sum<kX, kY>([](Doubles x, Doubles y) { return x * y; }).First();
    if (std::isfinite(quick) && std::abs(quick) >= 0x1p-1000) return row.Set(kSum, quick);
    long double sum = 0;  // wide enough for the product of any two f64
    row.ForEachPiece<kX, kY>([&](int64_t /*start*/, int64_t count, const double* x, const double* y) {
      for (int64_t i = 0; i < count; ++i)
        sum += static_cast<long double>(ReadElement<double>(x, i)) * ReadElement<double>(y, i);
    });
    row.Set(kSum, static_cast<double>(sum));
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
