// The inverse deviation of each channel, from the variance that BatchNorm saved.
#pragma once

#include <cstdint>
#include <string>

#include "acl/acl_base.h"
#include "op_kernel/tile/loop_nest.h"

namespace foothill::kernel {

struct InverseDeviationsTiling {
  aclDataType dtype;  // of x
  int64_t channels;
  int64_t channel_stride;
  LoopNest values;  // of one channel of x
  double epsilon;
  double least_normal;  // of the dtype in which the variances were saved

  std::string Describe() const;
};

/// rstd = 1 / sqrt(variance + epsilon). Squares need twice the range of their roots, so a variance that was saved as
/// infinity, or vanished with no epsilon to outweigh it, is measured again from `x`.
void InverseDeviations(const InverseDeviationsTiling& tiling, float* rstd, const float* variance, const void* x);

}  // namespace foothill::kernel
