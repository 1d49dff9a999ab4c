#include "aclnnop/aclnn_bitwise_xor_tensor.h"
#include "aclnnop/aclnn_clamp.h"
#include "aclnnop/aclnn_heaviside.h"
#include "aclnnop/aclnn_isfinite.h"
#include "aclnnop/aclnn_logical_and.h"
#include "aclnnop/aclnn_lt_tensor.h"
#include "aclnnop/aclnn_maximum.h"
#include "aclnnop/aclnn_nan_to_num.h"
#include "aclnnop/aclnn_s_where.h"
#include "benchmarks/cases/measure.h"

FOOTHILL_BENCHMARK(LtTensor, aclnnLtTensor, Random(ACL_FLOAT, square), Random(ACL_FLOAT, square),
                   Tensor(ACL_BOOL, square));
FOOTHILL_BENCHMARK(LogicalAnd, aclnnLogicalAnd, Random(ACL_FLOAT, square).To(ACL_BOOL),
                   Random(ACL_FLOAT, square).To(ACL_BOOL), Tensor(ACL_BOOL, square));
FOOTHILL_BENCHMARK(BitwiseXorTensor, aclnnBitwiseXorTensor, Tensor(ACL_INT32, square), Tensor(ACL_INT32, square),
                   Tensor(ACL_INT32, square));
FOOTHILL_BENCHMARK(IsFinite, aclnnIsFinite, Random(ACL_FLOAT, square), Tensor(ACL_BOOL, square));
FOOTHILL_BENCHMARK(Maximum, aclnnMaximum, Random(ACL_FLOAT, square), Random(ACL_FLOAT, square),
                   Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(ClampTensor, aclnnClampTensor, Random(ACL_FLOAT, square), Random(ACL_FLOAT, square),
                   Random(ACL_FLOAT, square), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(SWhere, aclnnSWhere, Random(ACL_FLOAT, square).To(ACL_BOOL), Random(ACL_FLOAT, square),
                   Random(ACL_FLOAT, square), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(Heaviside, aclnnHeaviside, Random(ACL_FLOAT, square), Random(ACL_FLOAT, square),
                   Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(NanToNum, aclnnNanToNum, Random(ACL_FLOAT, square), 0.0F, 1.0F, -1.0F, Tensor(ACL_FLOAT, square));
