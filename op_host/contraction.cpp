#include "op_host/contraction.h"

#include "aclnn_kernels/cast.h"
#include "op_host/elementwise.h"
#include "op_host/matmul.h"
#include "op_host/reduction.h"
#include "op_host/views.h"
#include "op_kernel/elementwise/arithmetic.h"
#include "op_kernel/reduction/reducers.h"

namespace l0op {

const aclTensor& Contract(const aclTensor& a, const aclTensor& b, aclDataType result, aclOpExecutor& plan) {
  const int rank = a.rank();
  op::Shape shape = WithExtent(a.shape(), rank - 1, b.dim(rank - 1));
  for (int axis = 0; axis < rank - 2; ++axis) shape[axis] = a.dim(axis) == 1 ? b.dim(axis) : a.dim(axis);

  if (op::kFloats.Contains(result)) {
    const auto floats = [&](const aclTensor& factor) -> const aclTensor& {
      return op::kFloats.Contains(factor.dtype()) ? factor : Cast(factor, ACL_FLOAT, plan);
    };
    const aclTensor& product = plan.Temporary("product", shape, ACL_FLOAT);
    Matmul(floats(a), floats(b), product, plan);
    return product;
  }

  op::Shape terms_shape = WithExtent(shape, rank - 1, a.dim(rank - 1));  // [..., m, k, n]
  terms_shape.push_back(shape.back());
  const aclTensor& terms = plan.Temporary("terms of the product", terms_shape, result);
  const aclTensor& product = plan.Temporary("product", shape, result);
  Elementwise(foothill::kernel::kMul, result, {InsertAxis(a, rank, plan), InsertAxis(b, rank - 2, plan)}, terms, plan);
  Reduce(foothill::kernel::kSum, result, terms, op::AxisSet().set(rank - 1), product, plan);
  return product;
}

}  // namespace l0op
