// The gradients of y = unit * gamma + beta, where unit = (x - mean) * rstd.
#pragma once

#include <cstdint>
#include <string>

#include "op_kernel/rows/driver.h"

namespace foothill::kernel {

/// For a mean and an rstd that were taken over the row. The parameter is 1, or 0 if the mean is a constant.
extern const RowOp kNormInputGradient;  // x, dy, gamma, coefficients mean, rstd; dx

/// For a gamma and a beta that are constant along the row.
extern const RowOp kNormParameterSums;  // x, dy, coefficients mean, rstd; no output; sums of dy * unit and of dy

struct NormColumnSumsTiling {
  static constexpr int64_t kBlockRows = 64;  // few enough to add up in f32

  aclDataType dtype;  // of x and dy
  int64_t rows;
  int64_t columns;

  std::string Describe() const;
};

/// For a gamma and a beta that all rows share: the same two sums down the columns of each block of rows. All tensors
/// are dense. A null `mean` stands for 0.
void NormColumnSums(const NormColumnSumsTiling& tiling, const void* x, const void* dy, const float* mean,
                    const float* rstd, double* dgamma, double* dbeta);

/// Dense [samples, channels, plane].
struct BatchNormGradientsTiling {
  aclDataType dtype;
  int64_t samples;
  int64_t channels;
  int64_t plane;

  std::string Describe() const;
};

/// All three gradients of BatchNorm in training, in two passes. They take more operands than the row driver does.
void BatchNormGradients(const BatchNormGradientsTiling& tiling, const void* x, const void* dy, const float* mean,
                        const float* rstd, const float* gamma, void* dx, double* dgamma, double* dbeta);

}  // namespace foothill::kernel
