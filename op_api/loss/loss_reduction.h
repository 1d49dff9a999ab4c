// The `reduction` parameter that losses share.
#pragma once

#include <cstdint>

#include "opdev/op_executor.h"

namespace op {

enum class LossReduction : uint8_t { kNone, kMean, kSum };

LossReduction TakeLossReduction(int64_t reduction);

/// `tensor`, which must have shape [] or [1], as a view of rank 0.
const aclTensor& SoleElement(const aclTensor& tensor, aclOpExecutor& plan);

/// Stores the sum or the mean of all of `terms` in `out`, which has rank 0.
void ReduceLosses(LossReduction reduction, const aclTensor& terms, const aclTensor& out, aclOpExecutor& plan);

}  // namespace op
