#include <algorithm>
#include <cmath>

#include "aclnnop/aclnn_clamp.h"
#include "aclnnop/aclnn_eq_tensor.h"
#include "aclnnop/aclnn_fill_scalar.h"
#include "aclnnop/aclnn_gt_scalar.h"
#include "aclnnop/aclnn_logical_not.h"
#include "aclnnop/aclnn_masked_fill_scalar.h"
#include "aclnnop/aclnn_threshold.h"
#include "aclnnop/aclnn_zero.h"
#include "tests/operators/harness/pointwise.h"

namespace foothill::testing {
namespace {

constexpr op::DtypeSet kLimitable = op::kIntegers | op::kAllFloats;

const RegisterPointwise kEqTensor({
    .api = FOOTHILL_API(aclnnEqTensor),
    .parameters = "self other out",
    .dtypes = op::kAllDtypes,
    .operands = {TensorIn(), TensorIn()},
    .reference = [](const Values& x) -> double { return x[0] == x[1]; },
    .rows = {{2, 2, 1}, {NAN, NAN, 0}, {0.0, -0.0, 1}},
    .out = ACL_BOOL,
    .samples = {{In({2}, {0, 1}), In({}, {1}), Out({2}, {0, 1}).As(ACL_INT32)}},
});

const RegisterPointwise kGtScalar({
    .api = FOOTHILL_API(aclnnGtScalar),
    .parameters = "self other out",
    .dtypes = op::kReals | op::kWideUnsigned,
    .operands = {TensorIn(), ScalarIn()},
    .reference = [](const Values& x) -> double { return x[0] > x[1]; },
    .rows = {{2, 1, 1}, {NAN, 0, 0}},
    .samples =
        {
            {op::kFloats, {In({1}, {0.3}), Value(0.3, ACL_DOUBLE), Out({1}, {0})}},
            {op::kIntegers, {In({1}, {1}), Value(0x1p40, ACL_INT64), Out({1}, {0})}},
            {op::kAllIntegers, {In({2}, {1, 2}), Value(1.5), Out({2}, {0, 1})}},
            {op::kAllIntegers, {In({2}, {0, 5}), Value(-1, ACL_INT64), Out({2}, {1, 1})}},
            {op::kAllIntegers, {In({2}, {0, 5}), Value(0x1.8p63, ACL_UINT64), Out({2}, {0, 0})}},
            {{ACL_UINT64}, {In({2}, {0x1p63, 0x1.8p63}), Value(0x1p63, ACL_UINT64), Out({2}, {0, 1})}},
        },
});

const RegisterPointwise kLogicalNot({
    .api = FOOTHILL_API(aclnnLogicalNot),
    .parameters = "self out",
    .dtypes = op::kReals,
    .operands = {TensorIn()},
    .reference = [](const Values& x) -> double { return x[0] == 0; },
    .rows = {{0, 1}, {0.5, 0}, {NAN, 0}},
});

const RegisterPointwise kInplaceLogicalNot({
    .api = FOOTHILL_API(aclnnInplaceLogicalNot),
    .parameters = "selfRef",
    .dtypes = op::kReals,
    .operands = {TensorIn()},
    .reference = [](const Values& x) -> double { return x[0] == 0; },
    .rows = {{0, 1}, {0.5, 0}, {NAN, 0}},
});

const RegisterPointwise kClamp({
    .api = FOOTHILL_API(aclnnClamp),
    .parameters = "self clipValueMin? clipValueMax? out",
    .dtypes = op::kReals,
    .operands = {TensorIn(), ScalarIn(), ScalarIn()},
    .reference = [](const Values& x) -> double { return std::min(std::max(x[0], x[1]), x[2]); },
    .rows = {{5, 1, 2, 2}, {NAN, 1, 2, NAN}, {0, NAN, 2, NAN}},
    .samples =
        {
            {kLimitable, {In({2}, {1, 3}), Null(), Value(2), Out({2}, {1, 2})}},
            {kLimitable, {In({2}, {1, 3}), Value(2), Null(), Out({2}, {2, 3})}},
        },
});

const RegisterPointwise kClampMin({
    .api = FOOTHILL_API(aclnnClampMin),
    .parameters = "self clipValueMin out",
    .dtypes = kLimitable,
    .operands = {TensorIn(), ScalarIn()},
    .reference = [](const Values& x) -> double { return std::max(x[0], x[1]); },
    .rows = {{1, 2, 2}},
});

const RegisterPointwise kInplaceClampMax({
    .api = FOOTHILL_API(aclnnInplaceClampMax),
    .parameters = "selfRef clipValueMax",
    .dtypes = kLimitable,
    .operands = {TensorIn(), ScalarIn()},
    .reference = [](const Values& x) -> double { return std::min(x[0], x[1]); },
    .rows = {{3, 2, 2}},
});

const RegisterPointwise kInplaceThreshold({
    .api = FOOTHILL_API(aclnnInplaceThreshold),
    .parameters = "selfRef threshold value",
    .dtypes = kLimitable,
    .operands = {TensorIn(), ScalarIn(), ScalarIn()},
    .reference = [](const Values& x) -> double { return x[0] <= x[1] ? x[2] : x[0]; },
    .rows = {{1, 1, 9, 9}, {2, 1, 9, 2}, {NAN, 1, 9, NAN}},
});

const RegisterPointwise kInplaceFillScalar({
    .api = FOOTHILL_API(aclnnInplaceFillScalar),
    .parameters = "selfRef value",
    .dtypes = op::kAllDtypes,
    .operands = {TensorIn(), ScalarIn()},
    .reference = [](const Values& x) -> double { return x[1]; },
    .rows = {{NAN, -INFINITY, -INFINITY}},
});

const RegisterPointwise kInplaceZero({
    .api = FOOTHILL_API(aclnnInplaceZero),
    .parameters = "selfRef",
    .dtypes = op::kAllDtypes,
    .operands = {TensorIn()},
    .reference = [](const Values&) { return 0.0; },
    .rows = {{NAN, 0}},
});

const Register kInplaceMaskedFillScalar({
    .api = FOOTHILL_API(aclnnInplaceMaskedFillScalar),
    .parameters = "selfRef mask value",
    .dtypes = op::kReals,
    .samples = {{InOut({2, 2}, {1, 2, 3, 4}, {1, 0.5, 3, 0.5}), In({2}, {0, 1}).As(ACL_BOOL), Value(0.5)}},
    .generate = [](Random& random) -> Call {
      const Argument self = random.Input(random.Shape());
      const Argument mask = random.Input(random.BroadcastsTo(self.shape), 0, 1, ACL_BOOL);
      Values filled = Broadcast(mask, self.shape);
      for (size_t i = 0; i < filled.size(); ++i) filled[i] = filled[i] != 0 ? 7 : self.values[i];
      return {InOut(self.shape, self.values, filled), mask, Value(7)};
    },
    .refusals = {{"mask", In({2}), "mask must have dtype BOOL, got FLOAT"},
                 {"mask", In({3}).As(ACL_BOOL), "mask must broadcast"}},
});

}  // namespace
}  // namespace foothill::testing
