// The arguments of a binary elementwise operator, in its four forms: tensor or scalar, into `out` or in place.
#pragma once

#include "opdev/op_executor.h"

namespace foothill {

struct Binary {
  const aclTensor& self;
  const aclTensor& other;  // a constant in the scalar forms
  const aclTensor& out;    // `self` in the in-place forms
  aclDataType result;      // the promoted type, which `out` can hold
};

/// Each takes the arguments into `plan` and checks dtypes, promotion and broadcasting.
Binary TakeBinary(aclOpExecutor& plan, const aclTensor* self, const aclTensor* other, const aclTensor* out,
                  op::DtypeSet dtypes);
Binary TakeBinary(aclOpExecutor& plan, const aclTensor* self, const aclScalar* other, const aclTensor* out,
                  op::DtypeSet dtypes);
Binary TakeBinary(aclOpExecutor& plan, const aclTensor* selfRef, const aclTensor* other, op::DtypeSet dtypes);
Binary TakeBinary(aclOpExecutor& plan, const aclTensor* selfRef, const aclScalar* other, op::DtypeSet dtypes);

}  // namespace foothill
