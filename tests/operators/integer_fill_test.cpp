// A scalar that becomes an element of an integer tensor keeps its value, or is refused.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "aclnnop/aclnn_constant_pad_nd.h"
#include "aclnnop/aclnn_foreach_add_scalar_v2.h"
#include "aclnnop/aclnn_foreach_maximum_scalar_v2.h"
#include "aclnnop/aclnn_foreach_minimum_scalar_v2.h"
#include "aclnnop/aclnn_index_fill_tensor.h"
#include "aclnnop/aclnn_scatter.h"
#include "foothill/testing.h"

namespace foothill::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

/// Puts a value into a vector of one 0.
using Filler = std::function<void(const Scalar& value, const Tensor& out)>;

std::map<std::string, Filler> Fillers() {
  return {
      {"ConstantPadNd",
       [](const Scalar& value, const Tensor& out) {
         RunOperator(aclnnConstantPadNdGetWorkspaceSize, aclnnConstantPadNd, Tensor(out.dtype(), {0}), IntArray{1, 0},
                     value, out);
       }},
      {"InplaceIndexFillTensor",
       [](const Scalar& value, const Tensor& out) {
         RunOperator(aclnnInplaceIndexFillTensorGetWorkspaceSize, aclnnInplaceIndexFillTensor, out, 0, IntArray{0},
                     value);
       }},
      {"ScatterValue",
       [](const Scalar& value, const Tensor& out) {
         RunOperator(aclnnScatterValueGetWorkspaceSize, aclnnScatterValue, out, 0, Tensor(ACL_INT64, {1}), value, 0,
                     out);
       }},
      {"InplaceScatterValue",
       [](const Scalar& value, const Tensor& out) {
         RunOperator(aclnnInplaceScatterValueGetWorkspaceSize, aclnnInplaceScatterValue, out, 0, Tensor(ACL_INT64, {1}),
                     value, 1);
       }},
      {"ForeachMaximumScalarV2",
       [](const Scalar& value, const Tensor& out) {
         RunOperator(aclnnForeachMaximumScalarV2GetWorkspaceSize, aclnnForeachMaximumScalarV2, TensorList({out}), value,
                     TensorList({out}));
       }},
  };
}

TEST(IntegerFill, TakesTheLargestValueAndRefusesTheNext) {
  for (const auto& entry : Fillers()) {
    SCOPED_TRACE(entry.first);
    const Filler& fill = entry.second;
    const Tensor out(ACL_INT32, {1});
    fill(Scalar(int64_t{INT32_MAX}), out);
    for (const Scalar& value : {Scalar(int64_t{INT32_MAX} + 1), Scalar(UINT64_MAX), Scalar(1e30)})
      EXPECT_THAT([&] { fill(value, out); }, ThrowsMessage<Error>(HasSubstr("must be from -2147483648 to 2147483647")));
    EXPECT_THAT(out.ToHost<int32_t>(), ElementsAre(INT32_MAX));
  }
}

TEST(IntegerFill, ForeachRefusesAScalarThatItCannotHonour) {
  const TensorList bytes({Tensor(ACL_UINT8, {1})});
  const auto limit = [&] {
    RunOperator(aclnnForeachMinimumScalarV2GetWorkspaceSize, aclnnForeachMinimumScalarV2, bytes, Scalar(-1), bytes);
  };
  EXPECT_THAT(limit, ThrowsMessage<Error>(HasSubstr("scalar must be from 0 to 255")));
  for (const Scalar& value : {Scalar(UINT64_MAX), Scalar(1e30)}) {
    const auto add = [&] {
      RunOperator(aclnnForeachAddScalarV2GetWorkspaceSize, aclnnForeachAddScalarV2, bytes, value, bytes);
    };
    EXPECT_THAT(add, ThrowsMessage<Error>(HasSubstr("scalar must be from -9223372036854775808")));
  }
}

}  // namespace
}  // namespace foothill::testing
