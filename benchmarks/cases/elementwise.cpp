#include <vector>

#include "aclnnop/aclnn_abs.h"
#include "aclnnop/aclnn_addcdiv.h"
#include "aclnnop/aclnn_clamp.h"
#include "aclnnop/aclnn_cos.h"
#include "aclnnop/aclnn_div.h"
#include "aclnnop/aclnn_elu.h"
#include "aclnnop/aclnn_eq_tensor.h"
#include "aclnnop/aclnn_exp.h"
#include "aclnnop/aclnn_fill_scalar.h"
#include "aclnnop/aclnn_geglu.h"
#include "aclnnop/aclnn_gelu.h"
#include "aclnnop/aclnn_gelu_v2.h"
#include "aclnnop/aclnn_gt_scalar.h"
#include "aclnnop/aclnn_hardsigmoid.h"
#include "aclnnop/aclnn_hardswish.h"
#include "aclnnop/aclnn_leaky_relu.h"
#include "aclnnop/aclnn_log.h"
#include "aclnnop/aclnn_logical_not.h"
#include "aclnnop/aclnn_masked_fill_scalar.h"
#include "aclnnop/aclnn_mul.h"
#include "aclnnop/aclnn_neg.h"
#include "aclnnop/aclnn_pow.h"
#include "aclnnop/aclnn_pow_tensor_tensor.h"
#include "aclnnop/aclnn_relu.h"
#include "aclnnop/aclnn_sigmoid.h"
#include "aclnnop/aclnn_sign.h"
#include "aclnnop/aclnn_silu.h"
#include "aclnnop/aclnn_sin.h"
#include "aclnnop/aclnn_softplus.h"
#include "aclnnop/aclnn_sqrt.h"
#include "aclnnop/aclnn_sub.h"
#include "aclnnop/aclnn_sum.h"
#include "aclnnop/aclnn_swi_glu.h"
#include "aclnnop/aclnn_tanh.h"
#include "aclnnop/aclnn_threshold.h"
#include "aclnnop/aclnn_zero.h"
#include "benchmarks/cases/measure.h"

namespace {

using foothill::testing::Tensor;

Tensor Positive(int64_t n) {
  std::vector<float> values(n * n);
  for (int64_t i = 0; i < n * n; ++i) values[i] = static_cast<float>(i % 997 + 1) / 100;
  return {{n, n}, values};
}

/// A factor that does not drive a tensor updated in place towards the subnormals, which are slow.
Tensor Ones(int64_t n) { return {{n, n}, std::vector<float>(n * n, 1)}; }

}  // namespace

FOOTHILL_BENCHMARK(Sub, aclnnSub, Random(ACL_FLOAT, square), Random(ACL_FLOAT, square), Scalar(1.0F),
                   Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(Subs, aclnnSubs, Random(ACL_FLOAT, square), Scalar(0.5F), Scalar(1.0F), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(InplaceSub, aclnnInplaceSub, Random(ACL_FLOAT, square), Random(ACL_FLOAT, square), Scalar(1.0F));
FOOTHILL_BENCHMARK(InplaceSubs, aclnnInplaceSubs, Random(ACL_FLOAT, square), Scalar(0.5F), Scalar(1.0F));
FOOTHILL_BENCHMARK(Mul, aclnnMul, Random(ACL_FLOAT, square), Random(ACL_FLOAT, square), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(Muls, aclnnMuls, Random(ACL_FLOAT, square), Scalar(0.5F), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(InplaceMul, aclnnInplaceMul, Random(ACL_FLOAT, square), Ones(n));
FOOTHILL_BENCHMARK(InplaceMuls, aclnnInplaceMuls, Random(ACL_FLOAT, square), Scalar(-1.0F));
FOOTHILL_BENCHMARK(Div, aclnnDiv, Random(ACL_FLOAT, square), Positive(n), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(Divs, aclnnDivs, Random(ACL_FLOAT, square), Scalar(0.5F), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(InplaceDiv, aclnnInplaceDiv, Random(ACL_FLOAT, square), Ones(n));
FOOTHILL_BENCHMARK(InplaceDivs, aclnnInplaceDivs, Random(ACL_FLOAT, square), Scalar(-1.0F));
FOOTHILL_BENCHMARK(Addcdiv, aclnnAddcdiv, Random(ACL_FLOAT, square), Random(ACL_FLOAT, square), Positive(n),
                   Scalar(0.5F), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(InplaceAddcdiv, aclnnInplaceAddcdiv, Random(ACL_FLOAT, square), Random(ACL_FLOAT, square),
                   Positive(n), Scalar(0.5F));
FOOTHILL_BENCHMARK(Sum, aclnnSum,
                   TensorList({Random(ACL_FLOAT, square), Random(ACL_FLOAT, square), Random(ACL_FLOAT, square)}),
                   Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(Neg, aclnnNeg, Random(ACL_FLOAT, square), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(Abs, aclnnAbs, Random(ACL_FLOAT, square), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(Sign, aclnnSign, Random(ACL_FLOAT, square), Tensor(ACL_FLOAT, square));

FOOTHILL_BENCHMARK(Sqrt, aclnnSqrt, Positive(n), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(Log, aclnnLog, Positive(n), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(Exp, aclnnExp, Random(ACL_FLOAT, square), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(InplaceExp, aclnnInplaceExp, Random(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(Sin, aclnnSin, Random(ACL_FLOAT, square), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(InplaceSin, aclnnInplaceSin, Random(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(Cos, aclnnCos, Random(ACL_FLOAT, square), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(InplaceCos, aclnnInplaceCos, Random(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(Tanh, aclnnTanh, Random(ACL_FLOAT, square), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(PowScalarTensor, aclnnPowScalarTensor, Scalar(0.5F), Random(ACL_FLOAT, square),
                   Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(InplacePowTensorTensor, aclnnInplacePowTensorTensor, Positive(n), Ones(n));

FOOTHILL_BENCHMARK(Relu, aclnnRelu, Random(ACL_FLOAT, square), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(LeakyRelu, aclnnLeakyRelu, Random(ACL_FLOAT, square), Scalar(0.5F), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(Elu, aclnnElu, Random(ACL_FLOAT, square), Scalar(1.0F), Scalar(1.0F), Scalar(1.0F),
                   Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(Sigmoid, aclnnSigmoid, Random(ACL_FLOAT, square), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(Silu, aclnnSilu, Random(ACL_FLOAT, square), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(Gelu, aclnnGelu, Random(ACL_FLOAT, square), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(GeluV2, aclnnGeluV2, Random(ACL_FLOAT, square), 0, Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(Hardsigmoid, aclnnHardsigmoid, Random(ACL_FLOAT, square), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(Hardswish, aclnnHardswish, Random(ACL_FLOAT, square), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(Softplus, aclnnSoftplus, Random(ACL_FLOAT, square), Scalar(1.0F), Scalar(20.0F),
                   Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(SwiGlu, aclnnSwiGlu, Random(ACL_FLOAT, {n, n / 2 * 2}), 1, Tensor(ACL_FLOAT, {n, n / 2}));
FOOTHILL_BENCHMARK(GeGluV3, aclnnGeGluV3, Random(ACL_FLOAT, {n, n / 2 * 2}), 1, 1, true, Tensor(ACL_FLOAT, {n, n / 2}),
                   Tensor(ACL_FLOAT, {n, n / 2}));

FOOTHILL_BENCHMARK(Clamp, aclnnClamp, Random(ACL_FLOAT, square), Scalar(0.0F), Scalar(0.5F), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(ClampMin, aclnnClampMin, Random(ACL_FLOAT, square), Scalar(0.5F), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(InplaceClampMax, aclnnInplaceClampMax, Random(ACL_FLOAT, square), Scalar(0.5F));
FOOTHILL_BENCHMARK(InplaceThreshold, aclnnInplaceThreshold, Random(ACL_FLOAT, square), Scalar(0.5F), Scalar(-1.0F));
FOOTHILL_BENCHMARK(InplaceMaskedFillScalar, aclnnInplaceMaskedFillScalar, Random(ACL_FLOAT, square),
                   Random(ACL_FLOAT, square).To(ACL_BOOL), Scalar(0.5F));
FOOTHILL_BENCHMARK(EqTensor, aclnnEqTensor, Random(ACL_FLOAT, square), Random(ACL_FLOAT, square),
                   Tensor(ACL_BOOL, square));
FOOTHILL_BENCHMARK(GtScalar, aclnnGtScalar, Random(ACL_FLOAT, square), Scalar(0.5F), Tensor(ACL_BOOL, square));
FOOTHILL_BENCHMARK(LogicalNot, aclnnLogicalNot, Random(ACL_FLOAT, square), Tensor(ACL_BOOL, square));
FOOTHILL_BENCHMARK(InplaceLogicalNot, aclnnInplaceLogicalNot, Tensor(ACL_BOOL, square));
FOOTHILL_BENCHMARK(InplaceFillScalar, aclnnInplaceFillScalar, Tensor(ACL_FLOAT, square), Scalar(0.5F));
FOOTHILL_BENCHMARK(InplaceZero, aclnnInplaceZero, Tensor(ACL_FLOAT, square));
