#include <algorithm>
#include <cmath>

#include "aclnnop/aclnn_cos.h"
#include "aclnnop/aclnn_exp.h"
#include "aclnnop/aclnn_log.h"
#include "aclnnop/aclnn_pow.h"
#include "aclnnop/aclnn_pow_tensor_tensor.h"
#include "aclnnop/aclnn_sin.h"
#include "aclnnop/aclnn_sqrt.h"
#include "aclnnop/aclnn_tanh.h"
#include "tests/operators/harness/pointwise.h"

namespace foothill::testing {
namespace {

constexpr op::DtypeSet kInexact = op::kAllFloats | op::kComplex;

const RegisterPointwise kSqrt({
    .api = FOOTHILL_API(aclnnSqrt),
    .parameters = "self out",
    .dtypes = kInexact,
    .operands = {TensorIn(0, 100)},
    .reference = [](const Values& x) -> double { return std::sqrt(x[0]); },
    .rows = {{9, 3}, {-1, NAN}},
    .tolerance = {.ulps = 1},
});

const RegisterPointwise kExp({
    .api = FOOTHILL_API(aclnnExp),
    .parameters = "self out",
    .dtypes = kInexact,
    .operands = {TensorIn(-10, 10)},
    .reference = [](const Values& x) -> double { return std::exp(x[0]); },
    .rows = {{0, 1}, {-INFINITY, 0}, {1000, INFINITY}},
    .tolerance = {.ulps = 2},
    .samples = {{In({1}, {1}).As(ACL_INT64), Out({1}, {M_E}).As(ACL_DOUBLE)}},
});

const RegisterPointwise kInplaceExp({
    .api = FOOTHILL_API(aclnnInplaceExp),
    .parameters = "selfRef",
    .dtypes = kInexact,
    .operands = {TensorIn(-10, 10)},
    .reference = [](const Values& x) -> double { return std::exp(x[0]); },
    .rows = {{0, 1}, {-INFINITY, 0}, {1000, INFINITY}},
    .tolerance = {.ulps = 2},
});

const RegisterPointwise kLog({
    .api = FOOTHILL_API(aclnnLog),
    .parameters = "self out",
    .dtypes = kInexact,
    .operands = {TensorIn(0.25, 100)},
    .reference = [](const Values& x) -> double { return std::log(x[0]); },
    .rows = {{1, 0}, {0, -INFINITY}, {-1, NAN}},
    .tolerance = {.ulps = 2},
});

const RegisterPointwise kSin({
    .api = FOOTHILL_API(aclnnSin),
    .parameters = "self out",
    .dtypes = kInexact,
    .operands = {TensorIn(-1000, 1000)},
    .reference = [](const Values& x) -> double { return std::sin(x[0]); },
    .rows = {{0, 0}, {INFINITY, NAN}},
    .tolerance = {.ulps = 2},
});

const RegisterPointwise kInplaceSin({
    .api = FOOTHILL_API(aclnnInplaceSin),
    .parameters = "selfRef",
    .dtypes = kInexact,
    .operands = {TensorIn(-1000, 1000)},
    .reference = [](const Values& x) -> double { return std::sin(x[0]); },
    .rows = {{0, 0}, {INFINITY, NAN}},
    .tolerance = {.ulps = 2},
});

const RegisterPointwise kCos({
    .api = FOOTHILL_API(aclnnCos),
    .parameters = "input out",
    .dtypes = kInexact,
    .operands = {TensorIn(-1000, 1000)},
    .reference = [](const Values& x) -> double { return std::cos(x[0]); },
    .rows = {{0, 1}, {INFINITY, NAN}},
    .tolerance = {.ulps = 2},
});

const RegisterPointwise kInplaceCos({
    .api = FOOTHILL_API(aclnnInplaceCos),
    .parameters = "inputRef",
    .dtypes = kInexact,
    .operands = {TensorIn(-1000, 1000)},
    .reference = [](const Values& x) -> double { return std::cos(x[0]); },
    .rows = {{0, 1}, {INFINITY, NAN}},
    .tolerance = {.ulps = 2},
});

const RegisterPointwise kTanh({
    .api = FOOTHILL_API(aclnnTanh),
    .parameters = "self out",
    .dtypes = op::kFloats,
    .operands = {TensorIn()},
    .reference = [](const Values& x) -> double { return std::tanh(x[0]); },
    .rows = {{0, 0}, {-150, -1}},
    .tolerance = {.ulps = 3},
});

const RegisterPointwise kPowScalarTensor({
    .api = FOOTHILL_API(aclnnPowScalarTensor),
    .parameters = "self exponent out",
    .dtypes = op::kAllFloats | op::kIntegers,
    .operands = {ScalarIn(1, 3), TensorIn(0, 4)},
    .reference = [](const Values& x) -> double { return std::pow(x[0], x[1]); },
    .rows = {{2, -2, 0.25}, {0, 0, 1}},
    .tolerance = {.ulps = 2},
});

const RegisterPointwise kInplacePowTensorTensor({
    .api = FOOTHILL_API(aclnnInplacePowTensorTensor),
    .parameters = "self exponent",
    .dtypes = op::kAllFloats | op::kIntegers,
    .operands = {TensorIn(0, 3), TensorIn(0, 4)},
    .reference = [](const Values& x) -> double { return std::pow(x[0], x[1]); },
    .rows = {{-2, 3, -8}, {-2, 0.5, NAN}},
    .tolerance = {.ulps = 2},
    .samples =
        {
            {{ACL_INT32, ACL_INT64}, {InOut({3}, {2, -1, 1}, {0, -1, 1}), In({}, {-3})}},
            {InOut({2}, {0, 1}, {1, 1}).As(ACL_COMPLEX64), In({}, {0})},
        },
});

}  // namespace
}  // namespace foothill::testing
