#include "op_api/elementwise/binary.h"

#include "opdev/op_check.h"

namespace foothill {
namespace {

using namespace op;

Binary WithTensor(const aclTensor& self, const aclTensor& other, const aclTensor& out) {
  const aclDataType result = CommonDtype(self, other);
  CheckCastable(result, out);
  if (&out == &self) {
    CheckBroadcastsTo(other, self);
  } else {
    CheckShape(out, self.shape() == other.shape() ? self.shape() : BroadcastShape(self, other));
  }
  return {self, other, out, result};
}

Binary WithScalar(aclOpExecutor& plan, const aclTensor& self, const aclScalar* other, const aclTensor& out) {
  const aclTensor& constant = plan.Constant("other", plan.Scalar("other", other));
  const aclDataType result = PromoteScalarType(self.dtype(), constant.dtype());
  if (result == ACL_DT_UNDEFINED) CommonDtype(self, constant);  // which refuses the pair
  CheckCastable(result, out);
  CheckSameShape(out, self);
  return {self, constant, out, result};
}

}  // namespace

Binary TakeBinary(aclOpExecutor& plan, const aclTensor* self, const aclTensor* other, const aclTensor* out,
                  DtypeSet dtypes) {
  const aclTensor& a = plan.Input("self", self, dtypes);
  const aclTensor& b = plan.Input("other", other, dtypes);
  return WithTensor(a, b, plan.Output("out", out, dtypes));
}

Binary TakeBinary(aclOpExecutor& plan, const aclTensor* self, const aclScalar* other, const aclTensor* out,
                  DtypeSet dtypes) {
  const aclTensor& a = plan.Input("self", self, dtypes);
  return WithScalar(plan, a, other, plan.Output("out", out, dtypes));
}

Binary TakeBinary(aclOpExecutor& plan, const aclTensor* selfRef, const aclTensor* other, DtypeSet dtypes) {
  const aclTensor& a = plan.InOut("selfRef", selfRef, dtypes);
  return WithTensor(a, plan.Input("other", other, dtypes), a);
}

Binary TakeBinary(aclOpExecutor& plan, const aclTensor* selfRef, const aclScalar* other, DtypeSet dtypes) {
  const aclTensor& a = plan.InOut("selfRef", selfRef, dtypes);
  return WithScalar(plan, a, other, a);
}

}  // namespace foothill
