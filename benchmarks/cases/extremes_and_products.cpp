// Extremes, products, sorting and top-k.
#include "aclnnop/aclnn_amax.h"
#include "aclnnop/aclnn_any.h"
#include "aclnnop/aclnn_cummax.h"
#include "aclnnop/aclnn_cumprod.h"
#include "aclnnop/aclnn_dot.h"
#include "aclnnop/aclnn_max_dim.h"
#include "aclnnop/aclnn_prod.h"
#include "aclnnop/aclnn_reduce_nansum.h"
#include "aclnnop/aclnn_sort.h"
#include "aclnnop/aclnn_topk.h"
#include "benchmarks/cases/measure.h"

FOOTHILL_BENCHMARK(Amax, aclnnAmax, Random(ACL_FLOAT, square), IntArray{1}, false, Tensor(ACL_FLOAT, {n}));
FOOTHILL_BENCHMARK(Any, aclnnAny, Tensor(ACL_BOOL, square), IntArray{1}, false, Tensor(ACL_BOOL, {n}));
FOOTHILL_BENCHMARK(MaxDim, aclnnMaxDim, Random(ACL_FLOAT, square), 1, false, Tensor(ACL_FLOAT, {n}),
                   Tensor(ACL_INT64, {n}));
FOOTHILL_BENCHMARK(Cummax, aclnnCummax, Random(ACL_FLOAT, square), 1, Tensor(ACL_FLOAT, square),
                   Tensor(ACL_INT64, square));

FOOTHILL_BENCHMARK(Nansum, aclnnReduceNansum, Random(ACL_FLOAT, square), IntArray{1}, false, ACL_FLOAT,
                   Tensor(ACL_FLOAT, {n}));
FOOTHILL_BENCHMARK(ProdDim, aclnnProdDim, Random(ACL_FLOAT, square), 1, false, ACL_FLOAT, Tensor(ACL_FLOAT, {n}));
FOOTHILL_BENCHMARK(Cumprod, aclnnCumprod, Random(ACL_FLOAT, square), Scalar(int64_t{1}), ACL_FLOAT,
                   Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(Dot, aclnnDot, Random(ACL_FLOAT, {n * n}), Random(ACL_FLOAT, {n * n}), Tensor(ACL_FLOAT, {1}));

FOOTHILL_BENCHMARK(Sort, aclnnSort, Random(ACL_FLOAT, {n * n}), true, 0, false, Tensor(ACL_FLOAT, {n * n}),
                   Tensor(ACL_INT64, {n * n}));
FOOTHILL_BENCHMARK(TopkRows, aclnnTopk, Random(ACL_FLOAT, square), 8, 1, true, true, Tensor(ACL_FLOAT, {n, 8}),
                   Tensor(ACL_INT64, {n, 8}));
FOOTHILL_BENCHMARK(TopkAll, aclnnTopk, Random(ACL_FLOAT, {n * n}), 50, 0, true, true, Tensor(ACL_FLOAT, {50}),
                   Tensor(ACL_INT64, {50}));
