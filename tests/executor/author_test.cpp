// Entry points in the vendor's style, on operators written for the purpose.
#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <functional>
#include <memory>
#include <numeric>
#include <string>
#include <vector>

#include "aclnn_kernels/cast.h"
#include "aclnn_kernels/common/op_error_check.h"
#include "aclnn_kernels/contiguous.h"
#include "aclnn_kernels/launch_kernel.h"
#include "aclnnop/aclnn_rms_norm.h"
#include "foothill/describe.h"
#include "foothill/testing.h"
#include "kernel_operator.h"
#include "op_host/core/program.h"
#include "opdev/format_utils.h"
#include "opdev/op_dfx.h"
#include "opdev/platform.h"
#include "opdev/shape_utils.h"
#include "opdev/tensor_view_utils.h"
#include "tests/support/scoped_setting.h"
#include "tests/support/status.h"

namespace foothill::testing {
namespace {

using op::DataType;
using ::testing::ElementsAre;
using Floats = std::vector<float>;

/// The steps of an operator, which return whether they were recorded.
using Body = std::function<bool(aclOpExecutor* executor)>;

aclnnStatus aclnnTryGetWorkspaceSize(const aclTensor* x, const aclTensorList* list, const aclScalar* alpha,
                                     const aclTensor* y, aclTensor* out, const Body& body, uint64_t* workspaceSize,
                                     aclOpExecutor** executor) {
  OP_CHECK_COMM_INPUT(workspaceSize, executor);
  L2_DFX_PHASE_1(aclnnTry, DFX_IN(x, list, std::max(1, 2), alpha, y), DFX_OUT(out));
  auto uniqueExecutor = CREATE_EXECUTOR();
  CHECK_RET(uniqueExecutor.get() != nullptr, ACLNN_ERR_INNER_CREATE_EXECUTOR);
  CHECK_RET(body(uniqueExecutor.get()), ACLNN_ERR_INNER_NULLPTR);
  *workspaceSize = uniqueExecutor->GetWorkspaceSize();
  uniqueExecutor.ReleaseTo(executor);
  return ACLNN_SUCCESS;
}

aclnnStatus aclnnTry(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream) {
  L2_DFX_PHASE_2(aclnnTry);
  return CommonOpExecutorRun(workspace, workspaceSize, executor, stream);
}

/// "rrw" for a step that reads two operands and writes a third, leaving out absent ones.
std::string Accesses(const Step& step) {
  std::string text;
  for (size_t i = 0; i < step.operand_count; ++i)
    text += step.tensors[i] == nullptr ? "" : step.MayWrite(i) ? "w" : "r";
  return text;
}

class Author : public ::testing::Test {
 protected:
  ~Author() override {
    if (executor != nullptr) aclDestroyAclOpExecutor(executor);
  }

  aclnnStatus Plan(const Body& body) {
    return aclnnTryGetWorkspaceSize(x, nullptr, nullptr, y, out, body, &size, &executor);
  }

  Floats Run(const Body& body) {
    RunOperator(aclnnTryGetWorkspaceSize, aclnnTry, x, nullptr, nullptr, y, out, body);
    return out.ToHost<float>();
  }

  void RunAgain() {
    const auto workspace = DeviceBytes(size);
    Ok(aclnnTry(workspace.get(), size, executor, nullptr));
    Ok(aclrtSynchronizeStream(nullptr));
  }

  const Tensor x{{2, 3}, Floats{1.5, 2.5, 3.5, 4.5, 5.5, 6.5}};
  const Tensor y = Tensor({3, 2}, std::vector<int32_t>{1, 2, 3, 4, 5, 6}).Transposed(0, 1);
  const Tensor out{ACL_FLOAT, {2, 3}};
  uint64_t size = 0;
  aclOpExecutor* executor = nullptr;
};

TEST_F(Author, StepsTakeTheCallersTensorsAndTheExecutors) {
  EXPECT_THAT(Run([&](aclOpExecutor* e) { return l0op::ViewCopy(l0op::Contiguous(y, e), out, e) == out; }),
              ElementsAre(1, 3, 5, 2, 4, 6));
  EXPECT_THAT(Run([&](aclOpExecutor* e) { return l0op::ViewCopy(l0op::Cast(x, DataType::DT_INT8, e), out, e); }),
              ElementsAre(1, 2, 3, 4, 5, 6));
  EXPECT_THAT(Run([&](aclOpExecutor* e) { return l0op::ViewCopy(e->CreateView(x, {3}, 2), out, e); }),
              ElementsAre(3.5, 4.5, 5.5, 3.5, 4.5, 5.5));
  const Tensor unlisted({2, 1}, Floats{8, 9});
  EXPECT_THAT(Run([&](aclOpExecutor* e) { return l0op::ViewCopy(unlisted, out, e); }), ElementsAre(8, 8, 8, 9, 9, 9));
}

TEST_F(Author, ACopyMayShiftATensorWithinItself) {
  constexpr int64_t kCount = 100'000;
  Floats values(kCount);
  std::iota(values.begin(), values.end(), 0.0F);
  const Tensor line({kCount}, values);
  Run([&](aclOpExecutor* e) {
    return l0op::ViewCopy(e->CreateView(line, {kCount - 1}, 0), e->CreateView(line, {kCount - 1}, 1), e);
  });
  std::shift_right(values.begin(), values.end(), 1);
  EXPECT_EQ(line.ToHost<float>(), values);
}

TEST_F(Author, ATemporaryMayLieBeyondTheFirstChunkOfThePlan) {
  EXPECT_THAT(Run([&](aclOpExecutor* e) {
                const aclTensor* last = y;
                for (int i = 0; i < 50; ++i) last = l0op::ViewCopy(last, e->AllocTensor({2, 3}, ge::DT_INT16), e);
                return l0op::ViewCopy(last, out, e);
              }),
              ElementsAre(1, 3, 5, 2, 4, 6));
}

TEST_F(Author, AttributesBecomeTensors) {
  EXPECT_THAT(Run([&](aclOpExecutor* e) {
                return l0op::ViewCopy(e->ConvertToTensor(e->AllocScalar(2.75), DataType::DT_INT32), out, e);
              }),
              ElementsAre(2, 2, 2, 2, 2, 2));
  EXPECT_THAT(Run([&](aclOpExecutor* e) {
                const aclIntArray* values = e->AllocIntArray(std::array<int64_t, 3>{7, -8, 9}.data(), 3);
                return l0op::ViewCopy(e->ConvertToTensor(values, DataType::DT_FLOAT16), out, e);
              }),
              ElementsAre(7, -8, 9, 7, -8, 9));
}

TEST_F(Author, SlotsFollowTheListsAndNotTheOrderOfUse) {
  const TensorList list({Tensor({1}, Floats{1}), Tensor({1}, Floats{2})});
  const aclTensorList& members = *list.get();
  Ok(aclnnTryGetWorkspaceSize(
      nullptr, list, Scalar(1.0F), y, out,
      [&](aclOpExecutor* e) {
        return l0op::ViewCopy(y, out, e) != nullptr && l0op::ViewCopy(members[1], e->CreateView(out, {1}, 0), e);
      },
      &size, &executor));
  Ok(aclSetAclOpExecutorRepeatable(executor));
  RunAgain();
  EXPECT_THAT(out.ToHost<float>(), ElementsAre(2, 3, 5, 2, 4, 6));

  const Tensor member({1}, Floats{-1});
  const Tensor tens({3, 2}, std::vector<int32_t>{10, 20, 30, 40, 50, 60});
  const Tensor other(ACL_FLOAT, {2, 3});
  Ok(aclSetDynamicInputTensorAddr(executor, 1, 1, list, member.storage()));
  Ok(aclSetInputTensorAddr(executor, 3, tens, tens.storage()));
  Ok(aclSetTensorAddr(executor, 4, other, other.storage()));
  RunAgain();
  EXPECT_THAT(other.ToHost<float>(), ElementsAre(-1, 30, 50, 20, 40, 60));
  EXPECT_TRUE(FailsWith(aclSetTensorAddr(executor, 0, x, x.storage()), ACLNN_ERR_PARAM_INVALID, {"null in phase 1"}));
}

TEST_F(Author, ATensorThatIsBothInputAndOutputMovesByEitherSlot) {
  const Body truncate = [&](aclOpExecutor* e) { return l0op::ViewCopy(l0op::Cast(x, ge::DT_INT32, e), x, e); };
  Ok(aclnnTryGetWorkspaceSize(x, nullptr, nullptr, nullptr, x, truncate, &size, &executor));
  Ok(aclSetAclOpExecutorRepeatable(executor));
  for (const auto rebind : {aclSetInputTensorAddr, aclSetOutputTensorAddr}) {
    const Tensor other({2, 3}, Floats(6, 9.5));
    Ok(rebind(executor, 0, other, other.storage()));
    RunAgain();
    EXPECT_EQ(other.ToHost<float>(), Floats(6, 9));
  }
}

TEST_F(Author, AnEarlyReturnFreesTheExecutor) {
  aclOpExecutor* seen = nullptr;
  EXPECT_TRUE(FailsWith(Plan([&](aclOpExecutor* e) { return (seen = e) == nullptr; }), ACLNN_ERR_INNER_NULLPTR,
                        {"aclnnTry: body(uniqueExecutor.get()) must hold, at ", "author_test.cpp:"}));
  EXPECT_EQ(executor, nullptr);
  EXPECT_TRUE(FailsWith(aclDestroyAclOpExecutor(seen), ACLNN_ERR_PARAM_INVALID, {"must be a live handle"}));
}

TEST_F(Author, BadDescriptorsAreRefusedBeforeTheAuthorReadsThem) {
  const auto plan = [&](const aclTensor* tensor, const aclScalar* alpha) {
    return aclnnTryGetWorkspaceSize(x, nullptr, alpha, tensor, out, nullptr, &size, &executor);
  };
  const aclTensor* stale = Tensor(ACL_FLOAT, {1});
  EXPECT_TRUE(FailsWith(plan(stale, nullptr), ACLNN_ERR_PARAM_INVALID, {"aclnnTry: y must be a live handle"}));
  EXPECT_TRUE(FailsWith(plan(Tensor(ACL_FLOAT, std::vector<int64_t>(9, 1)), nullptr), ACLNN_ERR_PARAM_INVALID,
                        {"y must have a rank of at most 8, got 9"}));
  int8_t nibble = 0;
  const aclScalar* odd = aclCreateScalar(&nibble, ACL_INT4);
  EXPECT_TRUE(FailsWith(plan(y, odd), ACLNN_ERR_PARAM_INVALID, {"alpha must have dtype", "got INT4"}));
  Ok(aclDestroyScalar(odd));
  EXPECT_TRUE(FailsWith(aclnnTryGetWorkspaceSize(x, nullptr, nullptr, y, out, nullptr, nullptr, &executor),
                        ACLNN_ERR_PARAM_NULLPTR, {"aclnnTryGetWorkspaceSize: workspaceSize must not be null"}));
}

// A body that runs one of the OP_CHECK macros, or anything else that may leave with `return false`.
#define CHECKING(...)                              \
  [&]([[maybe_unused]] aclOpExecutor* e) -> bool { \
    __VA_ARGS__;                                   \
    return true;                                   \
  }

TEST_F(Author, EachFailureKeepsItsMessage) {
  const Tensor row(ACL_FLOAT, {2});
  const aclTensor* const a = x;
  const aclTensor* const b = y;
  const aclTensor* const c = row;
  const aclTensor* const none = nullptr;
  const std::initializer_list<DataType> integers = {DataType::DT_INT32, DataType::DT_INT64};
  const UniqueExecutor foreign("aclnnOther");
  const std::vector<std::pair<Body, std::string>> cases{
      {CHECKING(OP_CHECK_NULL(none, return false)), "none must not be null"},
      {CHECKING(OP_CHECK_SHAPE_NOT_EQUAL(a, none, return false)), "none must not be null"},
      {CHECKING(OP_CHECK_DTYPE_NOT_SUPPORT(none, integers, return false)), "none must not be null"},
      {CHECKING(OP_CHECK_DTYPE_NOT_SUPPORT(a, integers, return false)), "a must have dtype INT32 or INT64, got FLOAT"},
      {CHECKING(OP_CHECK_DTYPE_NOT_MATCH(b, ge::DT_BOOL, return false)), "b must have dtype BOOL, got INT32"},
      {CHECKING(OP_CHECK_DTYPE_NOT_SAME(a, b, return false)), "a must have the dtype of b, INT32, got FLOAT"},
      {CHECKING(OP_CHECK_RESULT_DTYPE_CAST_FAILED(ge::DT_FLOAT, ge::DT_BOOL, return false)),
       "the output must have a dtype that can hold the FLOAT result, got BOOL"},
      {CHECKING(OP_CHECK_MAX_DIM(a, 1, return false)), "a must have a rank from 0 to 1, got rank 2: [2, 3]"},
      {CHECKING(OP_CHECK_MIN_DIM(a, 3, return false)), "a must have a rank from 3 to 8, got rank 2: [2, 3]"},
      {CHECKING(OP_CHECK_WRONG_DIMENSION(c, 2, return false)), "c must have rank 2, got rank 1: [2]"},
      {CHECKING(OP_CHECK_SHAPE_NOT_EQUAL(c, a, return false)), "c must have the shape of a, [2, 3], got [2]"},
      {CHECKING(OP_CHECK_SHAPE_NOT_EQUAL_WITH_EXPECTED_SIZE(c, op::Shape{3}, return false)),
       "c must have shape [3], got [2]"},
      {CHECKING(OP_CHECK_BROADCAST(a, c, return false)), "c must broadcast with the shape of a, [2, 3], got [2]"},
      {CHECKING(CHECK_COND(a->IsEmpty(), false, "%s is %d%% full", "a", 100)), "a is 100% full"},
      {CHECKING(OP_CHECK(l0op::Contiguous(none, e), OP_LOGE(ACLNN_ERR_INNER, "so no copy"), return false)),
       "l0op::Contiguous: tensor must not be null; so no copy"},
      {CHECKING(CHECK_RET(l0op::Contiguous(a, nullptr), false)), "l0op::Contiguous: executor must not be null"},
      {CHECKING(CHECK_RET(l0op::ViewCopy(a, e->AllocTensor({2}, ge::DT_FLOAT), e), false)),
       "l0op::ViewCopy: x must broadcast to the shape of temporary, [2], got [2, 3]"},
      {CHECKING(CHECK_RET(l0op::ViewCopy(foreign->AllocTensor({}, ge::DT_FLOAT), out, e), false)),
       "l0op::ViewCopy: from must be a live handle"},
      {CHECKING(CHECK_RET(l0op::Cast(a, ge::DT_STRING, e), false)), "l0op::Cast: the result must have dtype BOOL, "},
      {CHECKING(CHECK_RET(e->AllocTensor({}, ge::DT_UNDEFINED), false)),
       "AllocTensor: tensor must have a dtype of known size, got UNDEFINED"},
      {CHECKING(CHECK_RET(e->AllocTensor(op::Shape::Filled(8, 1).AppendDim(1), ge::DT_FLOAT), false)),
       "AllocTensor: shape must have a rank of at most 8 and no negative dim"},
      {CHECKING(CHECK_RET(e->CreateView(e->AllocTensor({4}, ge::DT_FLOAT), {4}, 1), false)),
       "CreateView: the view must stay within 4 elements, got FLOAT [4] offset 1"},
  };
  for (const auto& [body, message] : cases) {
    EXPECT_EQ(Plan(body), ACLNN_ERR_INNER_NULLPTR) << message;
    const std::string text = aclGetRecentErrMsg();
    EXPECT_THAT(text, ::testing::StartsWith("aclnnTry: " + message));
    EXPECT_THAT(text, ::testing::Not(::testing::HasSubstr("must hold")));
  }

  op::Shape shape;
  EXPECT_TRUE(Succeeds(
      Plan(CHECKING(OP_CHECK_NULL(a, return false); OP_CHECK_DTYPE_NOT_SUPPORT(b, integers, return false);
                    OP_CHECK_DTYPE_NOT_SUPPORT(e->AllocScalar(1), integers, return false);
                    OP_CHECK_DTYPE_NOT_SAME(a, c, return false); OP_CHECK_SHAPE_NOT_EQUAL(a, b, return false);
                    OP_CHECK_MAX_DIM(a, 2, return false); OP_CHECK_MIN_DIM(a, 2, return false);
                    OP_CHECK_BROADCAST_AND_INFER_SHAPE(c, e->AllocTensor({5, 1}, ge::DT_BOOL), shape, return false)))));
  EXPECT_EQ(shape, (op::Shape{5, 2}));
}

TEST_F(Author, CheckRetKeepsTheMessageOfAnOperatorThatWasCalled) {
  EXPECT_TRUE(FailsWith(
      Plan(CHECKING(CHECK_RET(aclnnCastGetWorkspaceSize(nullptr, ACL_FLOAT, out, &size, &executor) == 0, false))),
      ACLNN_ERR_INNER_NULLPTR, {"aclnnCast: self must not be null"}));
}

TEST_F(Author, AWorkspaceThatOverflowsCannotBeLaunched) {
  Ok(Plan([&](aclOpExecutor* e) {
    std::vector<const aclTensor*> huge(20);
    for (auto& tensor : huge) tensor = e->AllocTensor({op::kMaxElements / 2}, ge::DT_COMPLEX128);
    for (int i = 0; i < 40; ++i) l0op::ViewCopy(huge[i % 20], huge[(i + 1) % 20], e);
    return true;
  }));
  EXPECT_EQ(size, UINT64_MAX);
  EXPECT_TRUE(Mentions(aclGetRecentErrMsg(), {"the workspace must not overflow"}));
  EXPECT_TRUE(FailsWith(aclnnTry(out.storage(), 24, executor, nullptr), ACLNN_ERR_PARAM_INVALID,
                        {"aclnnTry: workspaceSize must be at least"}));
}

TEST_F(Author, LogsArePrintedFromTheChosenLevelUp) {
  const auto printed = [&](const char* level) {
    const ScopedSetting setting("ASCEND_GLOBAL_LOG_LEVEL", level);
    ::testing::internal::CaptureStderr();
    Plan(CHECKING(L0_DFX(Step, e); OP_LOGI("i"); OP_LOGW("w%d", 1); OP_LOGE(ACLNN_ERR_INNER, "e");
                  CHECK_RET(!e, false)));
    EXPECT_STREQ(aclGetRecentErrMsg(), "aclnnTry: e");
    return ::testing::internal::GetCapturedStderr();
  };
  EXPECT_EQ(printed(""), "");
  EXPECT_EQ(printed("2"), "[WARNING] aclnnTry: w1\n[ERROR] aclnnTry: e\n");
  EXPECT_THAT(printed("0"), ::testing::StartsWith("[DEBUG] aclnnTry: planning Step\n[INFO] aclnnTry: i\n"));
}

TEST_F(Author, DescriptorsAnswerToTheVendorsNames) {
  const aclTensor* tensor = y;
  EXPECT_EQ(tensor->GetViewShape().GetDimNum(), 2U);
  EXPECT_EQ(tensor->GetViewShape().GetDim(1), 3);
  EXPECT_EQ(tensor->GetViewShape().GetDim(2), op::Shape::kInvalidDimValue);
  EXPECT_EQ(tensor->GetViewShape().GetShapeSize(), 6);
  EXPECT_EQ(tensor->GetViewStrides(), (op::Strides{1, 2}));
  EXPECT_STREQ(op::ToString(tensor->GetViewShape()).GetString(), "[2, 3]");
  EXPECT_STREQ(op::ToString(tensor->GetDataType()).GetString(), "INT32");
  EXPECT_STREQ(op::ToString(tensor->GetViewFormat()).GetString(), "ND");
  EXPECT_FALSE(op::IsContiguous(tensor));
  EXPECT_TRUE(op::IsContiguous(x));
  EXPECT_FALSE(op::IsPrivateFormat(op::Format::FORMAT_NCHW));
  EXPECT_TRUE(op::IsPrivateFormat(op::Format::FORMAT_FRACTAL_NZ));
  EXPECT_EQ(op::PromoteType(DataType::DT_FLOAT16, DataType::DT_BF16), DataType::DT_FLOAT);
  EXPECT_TRUE(op::CheckType(ge::DT_BOOL, {ge::DT_INT8, ge::DT_BOOL}));
  EXPECT_EQ(aclScalar(-2.5).ToFloat(), -2.5F);
  EXPECT_EQ(aclScalar(-2.5).ToInt32(), -2);
  EXPECT_EQ(IntArray({4, 5}).get()->GetData()[1], 5);

  op::Shape shape;
  EXPECT_TRUE(op::BroadcastInferShape({1, 0}, {4, 3, 1}, shape));
  EXPECT_THAT(op::ToShapeVector(shape), ElementsAre(4, 3, 0));
  EXPECT_FALSE(op::BroadcastInferShape({2}, {3}, shape));
  shape.SetDim(3, 7);
  EXPECT_EQ(shape, (op::Shape{4, 3, 0, 7}));
  EXPECT_EQ((op::Shape{INT64_MAX, 2}).GetShapeSize(), op::Shape::kInvalidDimValue);
}

TEST(AuthorPlatform, FollowsTheSetting) {
  const ScopedSetting setting("FOOTHILL_SOC", "Ascend910B1");
  const op::PlatformInfo& platform = op::GetCurrentPlatformInfo();
  EXPECT_EQ(op::ToString(platform.GetSocVersion()), "Ascend910B");
  EXPECT_EQ(platform.GetSocLongVersion(), "Ascend910B1");
  EXPECT_EQ(platform.GetCubeCoreNum(), 24U);
  EXPECT_EQ(platform.GetVectorCoreNum(), 48U);
}

struct ScaleTiling {
  int count;
  float factor;
};

thread_local bool in_phase_2 = false;

/// Block i scales element i by way of the workspace, and adds `bias[0]` if there is one.
__global__ __aicore__ void Scale(GM_ADDR x, GM_ADDR bias, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling) {
  EXPECT_FALSE(in_phase_2);
  const auto [count, factor] = *reinterpret_cast<ScaleTiling*>(tiling);
  AscendC::GlobalTensor<float> from, staged, to;
  from.SetGlobalBuffer(reinterpret_cast<float*>(x), count);
  staged.SetGlobalBuffer(reinterpret_cast<float*>(workspace), count);
  to.SetGlobalBuffer(reinterpret_cast<float*>(y), count);
  const int64_t i = AscendC::GetBlockIdx();
  staged.SetValue(i, from.GetValue(i) * factor);
  to.SetValue(i, staged.GetValue(i) + (bias != nullptr ? *reinterpret_cast<float*>(bias) : 0));
}

Body Scaling(const aclTensor* x, const aclTensor* bias, const aclTensor* y, int64_t blocks, int64_t workspace = 24) {
  return [=](aclOpExecutor* e) {
    return LaunchKernel(FOOTHILL_KERNEL(Scale), blocks, l0op::Inputs(x, bias), l0op::Outputs(y), workspace,
                        ScaleTiling{6, 2}, e);
  };
}

TEST_F(Author, AKernelGetsItsTensorsWorkspaceAndTiling) {
  EXPECT_THAT(Run(Scaling(x, nullptr, out, 6)), ElementsAre(3, 5, 7, 9, 11, 13));
  EXPECT_THAT(Run([&](aclOpExecutor* e) {
                const aclTensor* bias = e->ConvertToTensor(e->AllocScalar(100), ge::DT_FLOAT);
                return Scaling(l0op::Cast(y, ge::DT_FLOAT, e), bias, out, 6)(e);
              }),
              ElementsAre(102, 106, 110, 104, 108, 112));
}

TEST_F(Author, AKernelMayTakeAllOfATiledTensorButACopyMayNot) {
  const Tensor tiles({1, 1, 16, 16}, Floats(256, 4));
  const Dims shape{2, 2};
  const std::shared_ptr<aclTensor> tiled(aclCreateTensor(shape.data(), 2, ACL_FLOAT, nullptr, 0, ACL_FORMAT_FRACTAL_NZ,
                                                         tiles.shape().data(), 4, tiles.storage()),
                                         aclDestroyTensor);
  EXPECT_EQ(Run(Scaling(tiled.get(), nullptr, out, 6)), Floats(6, 8));
  EXPECT_TRUE(FailsWith(Plan([&](aclOpExecutor* e) { return l0op::Cast(tiled.get(), ge::DT_INT8, e); }),
                        ACLNN_ERR_INNER_NULLPTR, {"must not be stored in tiles, got FRACTAL_NZ"}));
}

TEST_F(Author, AKernelIsAStepLikeAnyOtherButIsAlwaysQueued) {
  Ok(Plan(Scaling(x, nullptr, out, 6)));
  EXPECT_EQ(Accesses(executor->program().steps.front()), "rwww");
  std::array<char, 1024> text{};
  Ok(foothillDescribeExecutor(executor, text.data(), text.size(), nullptr));
  EXPECT_TRUE(Mentions(text.data(), {"Scale(x, out, kernel workspace, tiling)", "8 bytes, grid of 6"}));

  Ok(aclSetAclOpExecutorRepeatable(executor));
  const Tensor ones({2, 3}, Floats(6, 1));
  Ok(aclSetTensorAddr(executor, 0, ones, ones.storage()));
  const auto workspace = DeviceBytes(size);
  in_phase_2 = true;
  Ok(aclnnTry(workspace.get(), size, executor, nullptr));
  in_phase_2 = false;
  Ok(aclrtSynchronizeStream(nullptr));
  EXPECT_EQ(out.ToHost<float>(), Floats(6, 2));
}

TEST_F(Author, ABadLaunchIsRefusedAndABrokenRuleFailsTheStream) {
  EXPECT_TRUE(FailsWith(Plan(Scaling(x, nullptr, out, 0)), ACLNN_ERR_INNER_NULLPTR,
                        {"aclnnTry: l0op::LaunchKernel: blocks must be from 1 to 65535, got 0"}));
  EXPECT_TRUE(FailsWith(Plan(Scaling(x, nullptr, out, 6, -1)), ACLNN_ERR_INNER_NULLPTR, {"workspace_bytes must be"}));
  EXPECT_THAT([&] { Run(Scaling(x, nullptr, out, 7)); },
              ::testing::ThrowsMessage<Error>(::testing::ContainsRegex("aclnnTry.*Scale.*block 6")));
}

TEST_F(Author, BuiltInStepsRecordWhatTheyWrite) {
  Ok(Plan([&](aclOpExecutor* e) { return l0op::ViewCopy(x, out, e); }));
  EXPECT_EQ(Accesses(executor->program().steps.front()), "wr");
  Ok(aclDestroyAclOpExecutor(executor));
  // The row driver's signature does not tell inputs from outputs.
  Ok(aclnnRmsNormGetWorkspaceSize(x, Tensor(ACL_FLOAT, {3}), 1e-6, out, Tensor(ACL_FLOAT, {2, 1}), &size, &executor));
  EXPECT_EQ(Accesses(executor->program().steps.front()), "rrww");
}

}  // namespace
}  // namespace foothill::testing
