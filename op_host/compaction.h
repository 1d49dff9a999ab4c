// Steps that list what a mask marks, in row-major order. A mask has any dtype, and marks its elements that are not 0.
// An output has a row for each mark, and is left alone if its rows are too few.
#pragma once

#include <cstdint>

#include "opdev/op_executor.h"

namespace l0op {

/// Writes the marked elements of `values` to `out`, of rank 1. Both inputs broadcast to `shape`. Returns the number of
/// marks, as an INT64 temporary of rank 0.
const aclTensor& MarkedValues(const aclTensor& values, const aclTensor& mask, const op::Shape& shape,
                              const aclTensor& out, aclOpExecutor& plan);

/// The same for the marks' coordinates. `out` is INT64 [rows, rank of mask].
const aclTensor& MarkedCoordinates(const aclTensor& mask, const aclTensor& out, aclOpExecutor& plan);

/// The coordinates as a temporary of `rows` rows, at least one. The stream fails unless the number of marks broadcasts
/// to that.
const aclTensor& MaskAsIndices(const aclTensor& mask, int64_t rows, aclOpExecutor& plan);

}  // namespace l0op
