#include "op_kernel/matmul/gemm.h"

#include <algorithm>

#include "op_kernel/matmul/methods.h"
#include "runtime/settings.h"

namespace foothill::kernel {
namespace {

Product Transposed(const Product& p) {
  return {
      p.n, p.m, p.k, p.b.Transposed(), p.a.Transposed(), p.c.Transposed(), p.alpha, p.accumulate, p.bias.Transposed()};
}

bool HasFewRows(const Product& p) {
  return p.m <= kFewRows && p.k > 0 && (p.b.row_stride == 1 || p.b.column_stride == 1);
}

void Multiply(const Product& product, int threads) {
  if (product.m == 0 || product.n == 0) return;
  if (product.dequantization != nullptr) return MultiplyPacked(product, threads);
  if (HasFewRows(product) && product.m <= product.n) return MultiplyFewRows(product, threads);
  const Product transposed = Transposed(product);
  if (HasFewRows(transposed)) return MultiplyFewRows(transposed, threads);
  MultiplyPacked(product.c.row_stride == 1 && product.c.column_stride != 1 ? transposed : product, threads);
}

}  // namespace

void Gemm(const Product& product) { Multiply(product, 1); }

void ParallelGemm(const Product& product) {
  // About 2 us a thread. Fetching a weight takes as long as several multiplications.
  constexpr double kWorkPerThread = 131072;
  const auto padded = [](int64_t side) { return static_cast<double>(side + 4); };
  const double work = padded(product.m) * padded(product.n) * static_cast<double>(product.k);
  Multiply(product, static_cast<int>(std::clamp<double>(work / kWorkPerThread, 1, CurrentSettings().threads)));
}

}  // namespace foothill::kernel
