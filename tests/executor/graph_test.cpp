// Operators in graphs.
#include <string>

#include "opdev/op_entry.h"
#include "tests/support/graphs.h"
#include "tests/support/memory.h"
#include "tests/support/status.h"
#include "tests/support/streams.h"

namespace foothill::testing {
namespace {

struct Increment {
  std::string Describe() const { return "one element"; }
};

void IncrementKernel(const Increment& /*tiling*/, const uint8_t* from, uint8_t* to) {
  if (*from == UINT8_MAX) throw Error(ACL_ERROR_RT_AICORE_EXCEPTION, "overflow");
  *to = *from + 1;
}

FOOTHILL_PHASE_2(aclnnAddTwo)

/// Adds 2 in place by way of `workspace`. Neither descriptor nor executor outlives the call.
void AddTwo(uint8_t* counter, uint8_t* workspace, aclrtStream stream) {
  aclTensor* tensor = aclCreateTensor(nullptr, 0, ACL_UINT8, nullptr, 0, ACL_FORMAT_ND, nullptr, 0, counter);
  uint64_t size = 0;
  aclOpExecutor* executor = nullptr;
  Ok(op::Plan("aclnnAddTwo", &size, &executor, [&](aclOpExecutor& plan) {
    const aclTensor& self = plan.InOut("self", tensor, {ACL_UINT8});
    const aclTensor& halfway = plan.Temporary("halfway", {}, ACL_UINT8);
    plan.Record<IncrementKernel>("First", self, halfway);
    plan.Record<IncrementKernel>("Second", halfway, self);
  }));
  Ok(aclnnAddTwo(workspace, size, executor, stream));
  Ok(aclDestroyTensor(tensor));
}

TEST(OperatorGraph, RunsOncePerReplayEvenInFreedMemory) {
  const OwnedStream stream;
  uint8_t* counter = Device(kMiB);
  uint8_t* workspace = Device(kMiB);
  *counter = 0;
  aclmdlRI graph = Captured(stream, [&] {
    AddTwo(counter, workspace, stream);
    Ok(aclrtFree(workspace));
  });
  Ok(aclrtFree(counter));
  aclInit(nullptr);
  Ok(aclFinalize());  // empties the cache
  EXPECT_EQ(*counter, 0);
  for (const int expected : {2, 4}) {
    ReplayAndWait(graph, stream);
    EXPECT_EQ(*counter, expected);
    EXPECT_EQ(*workspace, expected - 1);
  }
  Ok(aclmdlRIDestroy(graph));
}

TEST(OperatorGraph, NamesTheOperatorThatFailsAndRunsTheRest) {
  const OwnedStream stream;
  uint8_t* counters = Device(2);
  uint8_t* workspace = Device(1024);
  counters[0] = UINT8_MAX;
  counters[1] = 0;
  aclmdlRI graph = Captured(stream, [&] {
    for (int i = 0; i < 2; ++i) AddTwo(counters + i, workspace, stream);
  });
  Ok(aclmdlRIExecuteAsync(graph, stream));
  EXPECT_TRUE(FailsWith(aclrtSynchronizeStream(stream), ACL_ERROR_RT_AICORE_EXCEPTION, {"aclnnAddTwo", "overflow"}));
  EXPECT_EQ(counters[1], 2);
  Ok(aclmdlRIDestroy(graph));
  Ok(aclrtFree(counters));
  Ok(aclrtFree(workspace));
}

}  // namespace
}  // namespace foothill::testing
