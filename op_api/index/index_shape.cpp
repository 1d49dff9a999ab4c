#include "op_api/index/index_shape.h"

#include <absl/strings/str_cat.h>

#include "opdev/op_check.h"

namespace op {

void CheckCovers(const aclTensor& tensor, const aclTensor& index, int free_axis) {
  CheckRank(index, tensor.rank());
  for (int axis = 0; axis < index.rank(); ++axis) {
    if (axis == free_axis || index.dim(axis) <= tensor.dim(axis)) continue;
    Refuse(index.name(),
           absl::StrCat("be no larger than ", tensor.name(), ", ", ToString(tensor.shape()), ", along axis ", axis),
           ToString(index.shape()));
  }
}

}  // namespace op
