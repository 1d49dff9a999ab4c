// The rule for an index that has an element for each element that it moves.
#pragma once

#include "opdev/common_types.h"

namespace op {

/// `index` has the rank of `tensor` and is nowhere larger, except along `free_axis`.
void CheckCovers(const aclTensor& tensor, const aclTensor& index, int free_axis = -1);

}  // namespace op
