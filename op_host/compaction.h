// Steps that list what a mask marks, in row-major order. A mask has any dtype, and marks its elements that are not 0.
// An output has a row for each mark, and is left alone if its rows are too few.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "opdev/op_executor.h"

namespace l0op {

/// Writes the marked elements of `values` to `out`, of rank 1. Both inputs broadcast to `shape`. Returns the number of
/// marks, as an INT64 temporary of rank 0.
const aclTensor& MarkedValues(const aclTensor& values, const aclTensor& mask, const op::Shape& shape,
                              const aclTensor& out, aclOpExecutor& plan);

/// The same for the marks' coordinates. `out` is INT64 [rows, rank of mask].
const aclTensor& MarkedCoordinates(const aclTensor& mask, const aclTensor& out, aclOpExecutor& plan);

/// The coordinates in each of at most op::kMaxRank masks, as temporaries of `rows` rows. The stream fails unless the
/// numbers of marks broadcast to that: a single mark does so only if another mask has `rows`, or if `rows_are_given`.
std::vector<const aclTensor*> MasksAsIndices(std::span<const aclTensor* const> masks, int64_t rows, bool rows_are_given,
                                             aclOpExecutor& plan);

}  // namespace l0op
