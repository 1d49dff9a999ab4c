#include "aclnnop/aclnn_add.h"
#include "aclnnop/aclnn_cast.h"
#include "aclnnop/aclnn_copy.h"
#include "aclnnop/aclnn_precision_compare.h"
#include "aclnnop/aclnn_reduce_sum.h"
#include "benchmarks/cases/measure.h"
#include "foothill/aclnn_batch_norm_bsh.h"
#include "foothill/aclnn_cast_round.h"
#include "foothill/aclnn_precision_report.h"
#include "foothill/aclnn_tci.h"

FOOTHILL_BENCHMARK(PrecisionCompare, aclnnPrecisionCompare, Random(ACL_FLOAT, square), Random(ACL_FLOAT, square),
                   Tensor(ACL_UINT32, {}));
FOOTHILL_BENCHMARK(PrecisionReport, aclnnPrecisionReport, Random(ACL_FLOAT, square), Random(ACL_FLOAT, square), 1e-5,
                   1e-8, Tensor(ACL_INT64, {4}), Tensor(ACL_DOUBLE, {3}));
FOOTHILL_BENCHMARK(BatchNormBsh, aclnnBatchNormBsh, Random(ACL_FLOAT, {256, n / 256, n}), Random(ACL_FLOAT, {256}),
                   Random(ACL_FLOAT, {256}), 1e-5, Tensor(ACL_FLOAT, {256, n / 256, n}),
                   Tensor(ACL_FLOAT, {n / 256, n}), Tensor(ACL_FLOAT, {n / 256, n}));
FOOTHILL_BENCHMARK(Tci, aclnnTci, Scalar(0), false, Tensor(ACL_INT32, square));

FOOTHILL_BENCHMARK(CastRound, aclnnCastRound, Random(ACL_FLOAT, square), 0, Tensor(ACL_BF16, square));
FOOTHILL_BENCHMARK(Cast, aclnnCast, Random(ACL_FLOAT, square), ACL_FLOAT16, Tensor(ACL_FLOAT16, square));
FOOTHILL_BENCHMARK(Copy, aclnnInplaceCopy, Tensor(ACL_FLOAT, square), Random(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(TransposedCopy, aclnnInplaceCopy, Tensor(ACL_FLOAT, square),
                   Random(ACL_FLOAT, square).Transposed(0, 1));

FOOTHILL_BENCHMARK(Add, aclnnAdd, Random(ACL_FLOAT, square), Random(ACL_FLOAT, square), Scalar(1.0F),
                   Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(AddF16, aclnnAdd, Random(ACL_FLOAT16, square), Random(ACL_FLOAT16, square), Scalar(1.0F),
                   Tensor(ACL_FLOAT16, square));
FOOTHILL_BENCHMARK(AddRow, aclnnAdd, Random(ACL_FLOAT, square), Random(ACL_FLOAT, {n}), Scalar(1.0F),
                   Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(Adds, aclnnAdds, Random(ACL_FLOAT, square), Scalar(2.0F), Scalar(1.0F), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(InplaceAdd, aclnnInplaceAdd, Random(ACL_FLOAT, square), Random(ACL_FLOAT, square), Scalar(0.5F));
FOOTHILL_BENCHMARK(InplaceAdds, aclnnInplaceAdds, Random(ACL_FLOAT, square), Scalar(2.0F), Scalar(1.0F));

FOOTHILL_BENCHMARK(ReduceSumFirst, aclnnReduceSum, Random(ACL_FLOAT, square), IntArray{0}, false, ACL_FLOAT,
                   Tensor(ACL_FLOAT, {n}));
FOOTHILL_BENCHMARK(ReduceSumLast, aclnnReduceSum, Random(ACL_FLOAT, square), IntArray{1}, false, ACL_FLOAT,
                   Tensor(ACL_FLOAT, {n}));
