// The checks that two-dimensional pools share.
#pragma once

#include "opdev/op_executor.h"

namespace op {

/// [N, C, H, W] or [C, H, W], with H * W from 1 to 2^31 - 1.
void CheckIndexableImage(const aclTensor& image);

/// `tensor` has this shape, and the dtype and the order of axes of `image`.
void CheckLikeImage(const aclTensor& tensor, const aclTensor& image, const Shape& shape);

}  // namespace op
