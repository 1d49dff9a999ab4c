#include <algorithm>
#include <atomic>

#include "op_kernel/matmul/methods.h"
#include "runtime/parallel.h"
#include "runtime/scratch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "op_kernel/matmul/fixed_point.cpp"
#include <hwy/foreach_target.h>

#include "op_kernel/matmul/fixed_point_dots-inl.h"
#include "op_kernel/matmul/fixed_point_tiles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {
namespace {

#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3

constexpr int64_t kMostDepth = 65536;
constexpr int64_t kMostValues = 1 << 21;  // held in fixed point at a time
constexpr int64_t kMostRows = 512;
constexpr int64_t kMostDotRows = 3;

bool Suits(const Product& product) {
  const InputMatrix& b = product.b;
  const Dequantization& rule = *product.dequantization;
  const bool whole_bytes = b.dtype == ACL_INT8 || (b.offset % 2 == 0 && b.column_stride % 2 == 0);
  return b.row_stride == 1 && whole_bytes && rule.shift.data == nullptr && product.k > 0 && product.k <= kMostDepth &&
         (rule.group % kRun == 0 || rule.group >= product.k);
}

void MultiplyRows(const Product& product, int threads) {
  const int64_t pitch = RoundUp(product.k, kDepthUnit);
  const Scratch<int16_t> values(product.m * pitch);
  const Scratch<float> scales(product.m * pitch / kRun + 4);  // see Spread
  const FixedRows a{values.data(), scales.data(), pitch};
  std::atomic<bool> fits = true;
  ParallelRanges(product.m, threads > 1 ? GrainFor(2 * pitch) : product.m, [&](int64_t begin, int64_t end) {
    for (int64_t i = begin; i < end; ++i) {
      if (!ToFixedPoint(product.a.From(i, 0), product.k, a.From(i, 0))) fits = false;
    }
  });
  if (!fits) return MultiplyPacked(product, threads);
  if (product.m > kMostDotRows) return FixedPointTiles::Multiply(product, a, threads);
  (product.b.dtype == ACL_INT4 ? FixedPointDots<4>::Multiply : FixedPointDots<8>::Multiply)(product, a, threads);
}

void Multiply(const Product& product, int threads) {
  if (!Suits(product)) return MultiplyPacked(product, threads);
  const int64_t step = CeilDiv(product.m, CeilDiv(product.m, std::min(kMostRows, kMostValues / product.k)));
  for (int64_t row = 0; row < product.m; row += step) {
    Product part = product;
    part.m = std::min(step, product.m - row);
    part.a = product.a.From(row, 0);
    part.c = product.c.From(row, 0);
    part.bias = product.bias.From(row, 0);
    MultiplyRows(part, threads);
  }
}

#else  // Without an instruction that multiplies pairs, integers gain nothing.

void Multiply(const Product& product, int threads) { MultiplyPacked(product, threads); }

#endif

}  // namespace
}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::kernel {

void MultiplyQuantized(const Product& product, int threads) { FOOTHILL_DISPATCH(Multiply)(product, threads); }

}  // namespace foothill::kernel
#endif
