// What a call and a barrier cost when there is next to no arithmetic.
#include <barrier>
#include <thread>
#include <vector>

#include "aclnnop/aclnn_add.h"
#include "benchmarks/cases/measure.h"
#include "foothill/aclnn_sync_all.h"

namespace {

using namespace foothill::testing;

void SmallAdd(benchmark::State& state) {
  Measure(state, aclnnAddGetWorkspaceSize, aclnnAdd, Random(ACL_FLOAT, {8}), Random(ACL_FLOAT, {8}), Scalar(1.0F),
          Tensor(ACL_FLOAT, {8}));
}
BENCHMARK(SmallAdd)->UseRealTime();

/// Clients that share nothing should not slow each other.
void TinyAddOnOwnStream(benchmark::State& state) {
  aclrtStream stream = nullptr;
  ThrowIfFailed(aclrtSetDevice(0));
  ThrowIfFailed(aclrtCreateStream(&stream));
  const Tensor x(ACL_FLOAT, {8});
  const Tensor out(ACL_FLOAT, {8});
  const Scalar alpha(1.0F);
  for ([[maybe_unused]] auto iteration : state) {
    uint64_t size = 0;
    aclOpExecutor* executor = nullptr;
    ThrowIfFailed(aclnnAddGetWorkspaceSize(x, x, alpha, out, &size, &executor));
    ThrowIfFailed(aclnnAdd(nullptr, size, executor, stream));
    ThrowIfFailed(aclrtSynchronizeStream(stream));
  }
  state.SetItemsProcessed(state.iterations());
  ThrowIfFailed(aclrtDestroyStream(stream));
}
BENCHMARK(TinyAddOnOwnStream)->Threads(1)->Threads(2)->Threads(8)->UseRealTime();

constexpr int64_t kOneCubeTwoVectors = 3;
constexpr int64_t kBlocks = 20;
constexpr int64_t kParticipants = 3 * kBlocks;
constexpr int64_t kRounds = 500;

void CountRounds(benchmark::State& state) {
  state.counters["round"] = {kRounds, benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

void Barrier(benchmark::State& state, bool soft) {
  Measure(state, aclnnSyncAllGetWorkspaceSize, aclnnSyncAll, kOneCubeTwoVectors, soft, kBlocks, kRounds,
          Tensor(ACL_INT32, {kParticipants, 8}), Tensor(ACL_INT32, {kParticipants, 8}));
  CountRounds(state);
}
BENCHMARK_CAPTURE(Barrier, hard, false)->UseRealTime();
BENCHMARK_CAPTURE(Barrier, soft, true)->UseRealTime();

void StdBarrier(benchmark::State& state) {
  for ([[maybe_unused]] auto iteration : state) {
    std::barrier barrier(kParticipants);
    std::vector<std::jthread> threads(kParticipants);
    for (std::jthread& thread : threads) {
      thread = std::jthread([&] {
        for (int64_t round = 0; round < kRounds; ++round) barrier.arrive_and_wait();
      });
    }
  }
  CountRounds(state);
}
BENCHMARK(StdBarrier)->UseRealTime();

}  // namespace
