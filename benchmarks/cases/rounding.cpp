#include "aclnnop/aclnn_floor.h"
#include "aclnnop/aclnn_floor_divide.h"
#include "aclnnop/aclnn_fmod_scalar.h"
#include "aclnnop/aclnn_round.h"
#include "benchmarks/cases/measure.h"

FOOTHILL_BENCHMARK(Floor, aclnnFloor, Random(ACL_FLOAT, square), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(RoundDecimals, aclnnRoundDecimals, Random(ACL_FLOAT, square), 2, Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(FmodScalar, aclnnFmodScalar, Random(ACL_FLOAT, square), Scalar(0.3F), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(FloorDivide, aclnnFloorDivide, Random(ACL_FLOAT, square), Random(ACL_FLOAT, {n}),
                   Tensor(ACL_FLOAT, square));
