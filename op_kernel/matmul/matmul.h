// The kernels of the matmul operators.
#pragma once

#include <string>

#include "op_kernel/matmul/gemm.h"
#include "op_kernel/tile/loop_nest.h"

namespace foothill::kernel {

struct MatmulTiling {
  Product product;  // without addresses
  LoopNest batch;   // operands: c, a, b; in tiles of 1

  std::string Describe() const;
};

void Matmul(const MatmulTiling& tiling, void* c, const void* a, const void* b);

struct QuantizedMatmulTiling {
  Product product;  // without addresses, as is the next
  Dequantization dequantization;

  std::string Describe() const;
};

void QuantizedMatmul(const QuantizedMatmulTiling& tiling, void* c, const void* a, const void* b, const void* scale,
                     const void* shift, const void* bias);

}  // namespace foothill::kernel
