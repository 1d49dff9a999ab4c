#include "op_kernel/matmul/matmul.h"

#include <absl/strings/str_cat.h>

#include <algorithm>

#include "runtime/parallel.h"
#include "runtime/settings.h"

namespace foothill::kernel {
namespace {

std::string Sides(const Product& p) { return absl::StrCat("[", p.m, ", ", p.k, "] times [", p.k, ", ", p.n, "]"); }

Product At(Product product, void* c, const void* a, const void* b) {
  product.c.data = c;
  product.a.data = a;
  product.b.data = b;
  return product;
}

}  // namespace

std::string MatmulTiling::Describe() const { return absl::StrCat(batch.Count(), " of ", Sides(product)); }

void Matmul(const MatmulTiling& tiling, void* c, const void* a, const void* b) {
  const Product first = At(tiling.product, c, a, b);
  const int64_t count = tiling.batch.Count();
  if (count == 1) return ParallelGemm(first);

  // Whole products are the cheapest tasks, if there are enough of them to go round.
  const auto multiply = count >= int64_t{4} * CurrentSettings().threads ? Gemm : ParallelGemm;
  ParallelRanges(count, GrainFor(CostOf(first)), [&](int64_t begin, int64_t end) {
    Product product = first;
    for (TileCursor cursor(tiling.batch, begin); begin < end; ++begin, cursor.Next()) {
      product.c.offset = cursor.offset(0);
      product.a.offset = cursor.offset(1);
      product.b.offset = cursor.offset(2);
      multiply(product);
    }
  });
}

std::string QuantizedMatmulTiling::Describe() const {
  return absl::StrCat(Sides(product), " in groups of ", dequantization.group);
}

void QuantizedMatmul(const QuantizedMatmulTiling& tiling, void* c, const void* a, const void* b, const void* scale,
                     const void* shift, const void* bias) {
  Dequantization dequantization = tiling.dequantization;
  dequantization.scale.data = scale;
  dequantization.shift.data = shift;
  Product product = At(tiling.product, c, a, b);
  product.bias.data = bias;
  product.dequantization = &dequantization;
  ParallelGemm(product);
}

}  // namespace foothill::kernel
