// The vendor's questions about views. C++17.
#pragma once

#include "opdev/common_types.h"

namespace op {

/// An absent tensor counts as contiguous.
inline bool IsContiguous(const aclTensor* tensor) { return tensor == nullptr || tensor->IsDense(); }

}  // namespace op
