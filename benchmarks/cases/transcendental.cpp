#include <vector>

#include "aclnnop/aclnn_acos.h"
#include "aclnnop/aclnn_acosh.h"
#include "aclnnop/aclnn_asin.h"
#include "aclnnop/aclnn_asinh.h"
#include "aclnnop/aclnn_atan.h"
#include "aclnnop/aclnn_atan2.h"
#include "aclnnop/aclnn_atanh.h"
#include "aclnnop/aclnn_cosh.h"
#include "aclnnop/aclnn_erf.h"
#include "aclnnop/aclnn_erfc.h"
#include "aclnnop/aclnn_erfinv.h"
#include "aclnnop/aclnn_exp2.h"
#include "aclnnop/aclnn_expm1.h"
#include "aclnnop/aclnn_log10.h"
#include "aclnnop/aclnn_log1p.h"
#include "aclnnop/aclnn_log2.h"
#include "aclnnop/aclnn_logaddexp.h"
#include "aclnnop/aclnn_pow.h"
#include "aclnnop/aclnn_pow_tensor_tensor.h"
#include "aclnnop/aclnn_reciprocal.h"
#include "aclnnop/aclnn_rsqrt.h"
#include "aclnnop/aclnn_sinc.h"
#include "aclnnop/aclnn_sinh.h"
#include "aclnnop/aclnn_tan.h"
#include "benchmarks/cases/measure.h"

namespace {

using foothill::testing::Tensor;

/// A square of values strictly inside a function's domain.
Tensor Between(float least, float most, int64_t n) {
  std::vector<float> values(n * n);
  for (int64_t i = 0; i < n * n; ++i) values[i] = least + (most - least) * static_cast<float>(i % 997 + 1) / 998;
  return {{n, n}, values};
}

}  // namespace

FOOTHILL_BENCHMARK(Exp2, aclnnExp2, Between(-1, 1, n), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(Expm1, aclnnExpm1, Between(-1, 1, n), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(Log2, aclnnLog2, Between(0, 10, n), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(Log10, aclnnLog10, Between(0, 10, n), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(Log1p, aclnnLog1p, Between(0, 10, n), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(Tan, aclnnTan, Between(-1, 1, n), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(Sinc, aclnnSinc, Between(-1, 1, n), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(Asin, aclnnAsin, Between(-1, 1, n), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(Acos, aclnnAcos, Between(-1, 1, n), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(Atan, aclnnAtan, Between(-1, 1, n), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(Sinh, aclnnSinh, Between(-1, 1, n), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(Cosh, aclnnCosh, Between(-1, 1, n), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(Asinh, aclnnAsinh, Between(-1, 1, n), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(Acosh, aclnnAcosh, Between(1, 10, n), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(Atanh, aclnnAtanh, Between(-1, 1, n), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(Erf, aclnnErf, Between(-1, 1, n), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(Erfc, aclnnErfc, Between(-1, 1, n), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(Erfinv, aclnnErfinv, Between(-1, 1, n), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(Rsqrt, aclnnRsqrt, Between(0, 10, n), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(Reciprocal, aclnnReciprocal, Between(0, 10, n), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(Atan2, aclnnAtan2, Between(-1, 1, n), Between(0, 10, n), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(LogAddExp, aclnnLogAddExp, Between(-1, 1, n), Between(0, 10, n), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(PowTensorScalar, aclnnPowTensorScalar, Between(-1, 1, n), Scalar(2.0F), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(PowTensorTensor, aclnnPowTensorTensor, Between(0, 10, n), Between(-1, 1, n),
                   Tensor(ACL_FLOAT, square));
