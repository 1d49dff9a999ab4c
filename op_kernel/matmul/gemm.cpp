#include "op_kernel/matmul/gemm.h"

#include <algorithm>

#include "op_kernel/matmul/methods.h"
#include "runtime/element.h"
#include "runtime/settings.h"

namespace foothill::kernel {
namespace {

Product Transposed(const Product& p) {
  return {
      p.n, p.m, p.k, p.b.Transposed(), p.a.Transposed(), p.c.Transposed(), p.alpha, p.accumulate, p.bias.Transposed()};
}

bool HasFewRows(const Product& p) {
  const int64_t line = p.b.row_stride == 1 ? p.k : p.b.column_stride == 1 ? p.n : 0;
  // Every row pays for a line's ragged end or its sum of lanes, whereas packing is done once.
  return p.m <= kFewRows && p.k > 0 && line >= std::max(kShortestLine, 4 * p.m);
}

/// Whether packing would take longer than the sums, as in a batch of 4 by 4 matrices.
bool IsTiny(const Product& p) {
  constexpr int64_t kMostTerms = 256;
  return p.a.dtype == ACL_FLOAT && p.b.dtype == ACL_FLOAT && p.c.dtype == ACL_FLOAT && p.bias.data == nullptr &&
         std::max({p.m, p.n, p.k}) <= 32 && p.m * p.n * (p.k + 2) <= kMostTerms;
}

void MultiplyTiny(Product p) {
  for (int64_t i = 0; i < p.m; ++i) {
    for (int64_t j = 0; j < p.n; ++j) {
      float sum = 0;
      for (int64_t k = 0; k < p.k; ++k) {
        sum += ReadElement<float>(p.a.data, p.a.Index(i, k)) * ReadElement<float>(p.b.data, p.b.Index(k, j));
      }
      const float old = p.accumulate ? ReadElement<float>(p.c.data, p.c.Index(i, j)) : 0;
      WriteElement(p.c.data, p.c.Index(i, j), sum * p.alpha + old);
    }
  }
}

void Multiply(const Product& product, int threads) {
  if (product.m == 0 || product.n == 0) return;
  if (IsTiny(product)) return MultiplyTiny(product);
  if (product.dequantization != nullptr) return MultiplyQuantized(product, threads);
  if (HasFewRows(product) && product.m <= product.n) return MultiplyFewRows(product, threads);
  const Product transposed = Transposed(product);
  if (HasFewRows(transposed)) return MultiplyFewRows(transposed, threads);
  MultiplyPacked(product.c.row_stride == 1 && product.c.column_stride != 1 ? transposed : product, threads);
}

}  // namespace

void Gemm(const Product& product) { Multiply(product, 1); }

int64_t CostOf(const Product& product, int64_t count) {
  // Fetching an element takes as long as several multiplications.
  const auto padded = [](int64_t side) { return static_cast<double>(side + 4); };
  const double each = padded(product.m) * padded(product.n) * padded(product.k) / 16 + 256;
  return static_cast<int64_t>(std::min(each * static_cast<double>(count), 0x1p55));
}

void ParallelGemm(const Product& product) {
  constexpr int64_t kCostPerThread = 8192;
  const int64_t threads = std::clamp<int64_t>(CostOf(product) / kCostPerThread, 1, CurrentSettings().threads);
  Multiply(product, static_cast<int>(threads));
}

}  // namespace foothill::kernel
