// A kernel that an operator launches stays inside each of its tensors, though they share an allocation.
#include "aclnn_kernels/launch_kernel.h"
#include "foothill/testing.h"
#include "opdev/op_entry.h"
#include "tests/ascendc/harness.h"

namespace foothill::testing {
namespace {

using namespace AscendC;

constexpr int kCount = 64;  // of each tensor, which so ends where the next could begin

struct Addresses {
  int32_t* input;
  int32_t* output;
  int32_t* workspace;
  int32_t* tiling;
};

using Body = void (*)(const Addresses&);

struct Tiling {
  Body body;
};

__global__ __aicore__ void Step(GM_ADDR input, GM_ADDR output, GM_ADDR workspace, GM_ADDR tiling) {
  GET_TILING_DATA_WITH_STRUCT(Tiling, data, tiling);
  const auto words = [](GM_ADDR bytes) { return reinterpret_cast<int32_t*>(bytes); };
  data.body({words(input), words(output), words(workspace), words(tiling)});
}

GlobalTensor<int32_t> At(int32_t* address) {
  GlobalTensor<int32_t> tensor;
  tensor.SetGlobalBuffer(address);
  return tensor;
}

LocalTensor<int32_t> Zeros(uint32_t count) {
  const LocalTensor<int32_t> local(TPosition::VECCALC, 0, count);
  Duplicate(local, 0, static_cast<int32_t>(count));
  return local;
}

const aclTensor* NewTemporary(aclOpExecutor& plan) { return plan.AllocTensor({kCount}, ge::DT_INT32); }

using Operands = std::pair<const aclTensor*, const aclTensor*>;

Operands TwoTemporaries(aclOpExecutor& plan) { return {NewTemporary(plan), NewTemporary(plan)}; }

/// Runs `body` as an operator's only step, on one block.
Outcome RunStep(Body body, const std::function<Operands(aclOpExecutor&)>& operands = TwoTemporaries) {
  uint64_t size = 0;
  aclOpExecutor* executor = nullptr;
  Ok(op::Plan("aclnnProbe", &size, &executor, [&](aclOpExecutor& plan) {
    const auto [input, output] = operands(plan);
    EXPECT_TRUE(l0op::LaunchKernel(FOOTHILL_KERNEL(Step), 1, l0op::Inputs(input), l0op::Outputs(output),
                                   kCount * sizeof(int32_t), Tiling{body}, &plan));
  }));
  const Global<uint8_t> workspace(size);
  ::testing::internal::CaptureStderr();
  Ok(op::Launch("aclnnProbe", workspace.data(), size, executor, nullptr));
  const int status = aclrtSynchronizeStream(nullptr);
  return {status, status == ACL_SUCCESS ? "" : aclGetRecentErrMsg(), ::testing::internal::GetCapturedStderr()};
}

TEST(OperatorBounds, EveryByteOfEachTensorMayBeUsed) {
  EXPECT_TRUE(IsClean(RunStep([](const Addresses& at) {
    const auto local = Zeros(kCount);
    DataCopy(local, At(at.input), kCount);
    DataCopy(At(at.output), local, kCount);
    std::fill_n(at.workspace, kCount, 0);
    DataCopy(local, At(at.tiling), 8);
  })));
}

TEST(OperatorBounds, AnOverrunNamesItsTensorAndLine) {
  const std::pair<const char*, Body> cases[] = {
      {"dst must lie in output 1 of 256 bytes, got 288 bytes at 0",
       [](const Addresses& at) { DataCopy(At(at.output), Zeros(kCount + 8), kCount + 8); }},
      {"output 1 of 256 bytes, got 4 bytes at 256", [](const Addresses& at) { At(at.output + kCount).SetValue(0, 1); }},
      {"output 1 of 256 bytes, got 4 bytes at -4", [](const Addresses& at) { At(at.output).SetValue(-1, 1); }},
      {"input 1 of 256 bytes, got 4 bytes at 320", [](const Addresses& at) { At(at.input).GetValue(80); }},
      {"the kernel's workspace of 256 bytes", [](const Addresses& at) { At(at.workspace)(kCount) = 1; }},
      {"the tiling of 32 bytes", [](const Addresses& at) { At(at.tiling).GetValue(8); }},
      {"not lie in the tiling, which is read-only; it may be an overrun of the kernel's workspace",
       [](const Addresses& at) { At(at.workspace + (at.tiling - at.workspace)).SetValue(0, 1); }},
      {"not lie in input 1, which is read-only", [](const Addresses& at) { DataCopy(At(at.input), Zeros(8), 8); }},
  };
  for (const auto& [message, body] : cases) {
    EXPECT_TRUE(Faults(RunStep(body), {"kernel Step: block 0, ", "operator_bounds_test.cpp:", message}));
  }
}

TEST(OperatorBounds, AnOverrunThroughAPlainPointerIsNamedBeforeWhatFollowsFromIt) {
  constexpr const char* kMessage = "plain pointer must lie in output 1 of 256 bytes, but byte 256 has changed";
  EXPECT_TRUE(Faults(RunStep([](const Addresses& at) { at.output[kCount] = 0; }), {"kernel Step: ", kMessage}));
  EXPECT_TRUE(Faults(RunStep([](const Addresses& at) {
                       std::fill(at.output, at.tiling + 1, 0);
                       if (*at.tiling == 0) Trap();
                     }),
                     {kMessage}));
}

TEST(OperatorBounds, ALastBlockThatIsRoundedUpOnlyWarns) {
  EXPECT_TRUE(Warns(RunStep([](const Addresses& at) { DataCopy(At(at.output)[kCount - 1], Zeros(8), 8); }),
                    {"the last block reaches past the end of a tensor: output 1"}));
}

TEST(OperatorBounds, ViewsOfTheSameMemoryCountAsOne) {
  const auto in_place = [](aclOpExecutor& plan) -> Operands {
    const aclTensor* whole = NewTemporary(plan);
    return {whole, plan.CreateView(whole, {8}, 8)};
  };
  EXPECT_TRUE(IsClean(RunStep(
      [](const Addresses& at) { At(at.output).SetValue(0, At(at.input + 8).GetValue(kCount - 9)); }, in_place)));
}

TEST(OperatorBounds, ACallersViewIsBoundedByItsStrides) {
  const Tensor storage(ACL_INT32, {kCount});
  const auto every_other = [&](aclOpExecutor& plan) -> Operands {
    return {nullptr, &plan.View(plan.Own("storage", storage), {8}, {2}, 4)};
  };
  EXPECT_TRUE(IsClean(RunStep([](const Addresses& at) { At(at.output).SetValue(14, 1); }, every_other)));
  EXPECT_TRUE(Faults(RunStep([](const Addresses& at) { At(at.output + 15).SetValue(0, 1); }, every_other),
                     {"output 1 of 60 bytes, got 4 bytes at 60"}));
}

}  // namespace
}  // namespace foothill::testing
