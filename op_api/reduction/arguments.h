// The argument handling that reductions share.
#pragma once

#include "opdev/op_executor.h"

namespace op {

/// `out` has the shape of `input` reduced over `axes`. Clients without tensors of rank 0 pass [1] for one.
void CheckReducedShape(const aclTensor& out, const aclTensor& input, AxisSet axes, bool keep_dims);

/// The axes that the parameter `name` lists, with `out` checked against them.
AxisSet TakeReducedAxes(const char* name, const aclIntArray* dims, bool keep_dims, const aclTensor& input,
                        const aclTensor& out);

}  // namespace op
