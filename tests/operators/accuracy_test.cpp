// The transcendental functions over their whole range: every 16-bit input, and a sweep of all f32 patterns.
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <limits>

#include "aclnnop/aclnn_cos.h"
#include "aclnnop/aclnn_elu.h"
#include "aclnnop/aclnn_exp.h"
#include "aclnnop/aclnn_gelu.h"
#include "aclnnop/aclnn_gelu_v2.h"
#include "aclnnop/aclnn_log.h"
#include "aclnnop/aclnn_pow.h"
#include "aclnnop/aclnn_sigmoid.h"
#include "aclnnop/aclnn_silu.h"
#include "aclnnop/aclnn_sin.h"
#include "aclnnop/aclnn_softplus.h"
#include "aclnnop/aclnn_sqrt.h"
#include "aclnnop/aclnn_tanh.h"
#include "foothill/testing.h"
#include "tests/operators/harness/reference_functions.h"
#include "tests/operators/harness/suite.h"
#include "tests/support/scoped_setting.h"

namespace foothill::testing {
namespace {

struct Function {
  const char* name;
  std::function<void(const Tensor& x, const Tensor& y)> run;
  double (*reference)(double);
};

/// For an operator that takes x, then `attributes`, then y.
template <class Phase1, class... Attributes>
auto Unary(Phase1 phase1, Phase2 phase2, const Attributes&... attributes) {
  return [=](const Tensor& x, const Tensor& y) { RunOperator(phase1, phase2, x, attributes..., y); };
}

std::vector<Function> Functions() {
  const Scalar one(1.0F);
  return {
      {"Sqrt", Unary(aclnnSqrtGetWorkspaceSize, aclnnSqrt), std::sqrt},
      {"Exp", Unary(aclnnExpGetWorkspaceSize, aclnnExp), std::exp},
      {"Log", Unary(aclnnLogGetWorkspaceSize, aclnnLog), std::log},
      {"Sin", Unary(aclnnSinGetWorkspaceSize, aclnnSin), std::sin},
      {"Cos", Unary(aclnnCosGetWorkspaceSize, aclnnCos), std::cos},
      {"Tanh", Unary(aclnnTanhGetWorkspaceSize, aclnnTanh), std::tanh},
      {"Sigmoid", Unary(aclnnSigmoidGetWorkspaceSize, aclnnSigmoid), Sigmoid},
      {"Silu", Unary(aclnnSiluGetWorkspaceSize, aclnnSilu), Silu},
      {"Gelu", Unary(aclnnGeluGetWorkspaceSize, aclnnGelu), GeluTanh},
      {"GeluErf", Unary(aclnnGeluV2GetWorkspaceSize, aclnnGeluV2, 0), GeluErf},
      {"Elu", Unary(aclnnEluGetWorkspaceSize, aclnnElu, one, one, one),
       [](double x) { return x > 0 ? x : std::expm1(x); }},
      {"Softplus", Unary(aclnnSoftplusGetWorkspaceSize, aclnnSoftplus, one, Scalar(20.0F)),
       [](double x) { return x > 20 ? x : std::log1p(std::exp(x)); }},
      {"Pow",
       [](const Tensor& x, const Tensor& y) {
         RunOperator(aclnnPowScalarTensorGetWorkspaceSize, aclnnPowScalarTensor, Scalar(1.5F), x, y);
       },
       [](double x) { return std::pow(1.5, x); }},
  };
}

/// Whether `actual` is what rounding to T makes of some value within 4 f32 ULP of `exact`, with the sign of `exact`.
template <class T>
bool IsAccurate(T actual, double exact) {
  const auto value = static_cast<double>(actual);
  if (std::isnan(exact) || std::isnan(value)) return std::isnan(exact) && std::isnan(value);
  if (std::signbit(value) != std::signbit(exact)) return false;
  if (std::isinf(exact) || exact == 0) return value == exact;
  const double slack = 4 * std::ldexp(1.0, std::max(std::ilogb(exact), -126) - 23);
  if (std::is_same_v<T, float> && std::isfinite(value)) return std::abs(value - exact) <= slack;
  return static_cast<double>(static_cast<T>(exact - slack)) <= value &&
         value <= static_cast<double>(static_cast<T>(exact + slack));
}

template <class T>
void ExpectAccurate(const std::vector<T>& inputs) {
  const Tensor x({std::ssize(inputs)}, inputs);
  const Tensor y(x.dtype(), x.shape());
  for (const Function& function : Functions()) {
    std::vector<double> exact(inputs.size());
    std::ranges::transform(inputs, exact.begin(),
                           [&](T input) { return function.reference(static_cast<double>(input)); });
    for (const char* target : kSimdTargets) {
      const ScopedSetting simd("FOOTHILL_SIMD", target);
      function.run(x, y);
      const std::vector<T> results = y.ToHost<T>();
      const size_t i = std::ranges::mismatch(results, exact, IsAccurate<T>).in1 - results.begin();
      EXPECT_EQ(i, inputs.size()) << function.name << " on " << target << ": " << std::hexfloat
                                  << static_cast<double>(inputs[i]) << " gave " << static_cast<double>(results[i])
                                  << " for " << exact[i];
    }
  }
}

template <class T>
std::vector<T> EveryPattern() {
  std::vector<T> values;
  for (uint32_t bits = 0; bits <= 0xFFFF; ++bits) values.push_back(T::FromBits(bits));
  return values;
}

TEST(Accuracy, EveryFloat16) { ExpectAccurate(EveryPattern<Float16>()); }

TEST(Accuracy, EveryBFloat16) { ExpectAccurate(EveryPattern<BFloat16>()); }

TEST(Accuracy, FloatsOfEveryMagnitude) {
  using Limits = std::numeric_limits<float>;
  std::vector<float> values;
  for (const float value :
       {0.0F, Limits::denorm_min(), Limits::min(), Limits::max(), Limits::infinity(), 88.72283F, 88.72284F}) {
    values.insert(values.end(), {value, -value});
  }
  for (uint64_t bits = 0; bits <= UINT32_MAX; bits += 16411)
    values.push_back(std::bit_cast<float>(static_cast<uint32_t>(bits)));
  // Next to the zeros of sine and cosine, where the reduction of the angle shows.
  for (int turns = 1; turns < 200'000; turns += 7) values.push_back(static_cast<float>(turns * std::numbers::pi / 2));
  ExpectAccurate(values);
}

}  // namespace
}  // namespace foothill::testing
