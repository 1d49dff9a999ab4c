// The steps that reduce each window of an image to one value.
#pragma once

#include <cstdint>

#include "op_kernel/window/window.h"
#include "opdev/op_executor.h"

namespace l0op {

// `input` and `out` are non-empty and of one dtype, with any strides.

void MaxPool(const aclTensor& input, int spatial_rank, const foothill::kernel::Window& window, const aclTensor& out,
             aclOpExecutor& plan);

/// A `divisor` of 0 stands for the number of elements in each window.
void AveragePool(const aclTensor& input, int spatial_rank, const foothill::kernel::Window& window, bool count_padding,
                 int64_t divisor, const aclTensor& out, aclOpExecutor& plan);

}  // namespace l0op
