// The gradients of attention. Weights are worked out again, a block of keys at a time, from each row's statistics.
#pragma once

#include <cstdint>
#include <string>

#include "op_kernel/attention/attention.h"

namespace foothill::kernel {

struct AttentionGradientTiling {
  AttentionTiling forward;
  HeadStrides out_gradient, query_gradient;

  /// Every row adds to the gradients of its keys and values. So the tiles of a problem's rows are dealt into shares,
  /// for threads to work on, and each share has sums of its own.
  int64_t shares;

  std::string Describe() const;
};

/// `key_sums` and `value_sums` are dense, [shares, batches, key heads, keys, depth]. `bias`, `mask` and `kept` may be
/// null.
void AttentionGradient(const AttentionGradientTiling& tiling, const void* query, const void* key, const void* value,
                       const void* bias, const uint8_t* mask, const uint8_t* kept, const void* out,
                       const float* highest, const float* total, const void* out_gradient, void* query_gradient,
                       float* key_sums, float* value_sums);

}  // namespace foothill::kernel
