// The steps that count.
#pragma once

#include "opdev/op_executor.h"

namespace l0op {

/// out[k] = start + k * step, for a dense `out` of an integer or float type.
void Sequence(const aclScalar& start, const aclScalar& step, const aclTensor& out, aclOpExecutor& plan);

/// Even steps in f64 from `start` to `end`, both included, for a dense `out` of rank 1. A single element is `start`.
void EvenlySpaced(double start, double end, const aclTensor& out, aclOpExecutor& plan);

}  // namespace l0op
