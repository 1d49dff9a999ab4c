// The updates of an optimiser's step.
#include "aclnnop/aclnn_addcmul.h"
#include "aclnnop/aclnn_foreach_lerp_scalar.h"
#include "benchmarks/cases/measure.h"

FOOTHILL_BENCHMARK(Addcmul, aclnnAddcmul, Random(ACL_FLOAT, square), Random(ACL_FLOAT, square),
                   Random(ACL_FLOAT, square), Scalar(0.5F), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(ForeachLerpScalar, aclnnForeachLerpScalar,
                   TensorList({Random(ACL_FLOAT, square), Random(ACL_FLOAT, {n})}),
                   TensorList({Random(ACL_FLOAT, square), Random(ACL_FLOAT, {n})}), Scalar(0.1F),
                   TensorList({Tensor(ACL_FLOAT, square), Tensor(ACL_FLOAT, {n})}));
