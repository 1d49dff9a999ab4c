// The `reduction` parameter that losses share.
#pragma once

#include <cstdint>

#include "opdev/op_executor.h"

namespace op {

enum class LossReduction : uint8_t { kNone, kMean, kSum };

LossReduction TakeLossReduction(int64_t reduction);

/// `tensor`, which must have shape [] or [1], as a view of rank 0.
const aclTensor& SoleElement(const aclTensor& tensor, aclOpExecutor& plan);

}  // namespace op
