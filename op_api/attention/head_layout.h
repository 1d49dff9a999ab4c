// The orders in which attention's tensors hold batches, positions and heads.
#pragma once

#include <cstdint>

#include "opdev/op_executor.h"

namespace op {

enum class HeadLayout : uint8_t { kBsh, kBsnd, kBnsd };

struct HeadLayouts {
  HeadLayout input;
  HeadLayout output;
};

/// Null means BSH.
HeadLayouts ParseHeadLayouts(const char* argument, const char* text);

/// The shape in `layout` of a [batches, heads, positions, depth] tensor.
Shape ShapeIn(HeadLayout layout, const Shape& by_head);

/// `tensor` seen as [batches, heads, positions, depth]. Refuses one that cannot have that many heads.
const aclTensor& ByHead(const aclTensor& tensor, HeadLayout layout, int64_t heads, aclOpExecutor& plan);

}  // namespace op
