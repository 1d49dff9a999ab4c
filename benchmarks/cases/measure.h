// Times an operator through the public C API: both phases and the synchronisation.
#pragma once

#include <benchmark/benchmark.h>

#include <random>
#include <vector>

#include "foothill/testing.h"

namespace foothill::testing {

/// The same uniform values in [-1, 1) on every call.
inline Tensor Random(aclDataType dtype, const Dims& shape) {
  int64_t count = 1;
  for (const int64_t extent : shape) count *= extent;
  std::vector<float> values(count);
  std::minstd_rand engine;
  std::uniform_real_distribution<float> uniform(-1, 1);
  for (float& value : values) value = uniform(engine);
  return Tensor(shape, values).To(dtype);
}

template <class Phase1, class... Arguments>
void Measure(benchmark::State& state, Phase1 phase1, Phase2 phase2, const Arguments&... arguments) {
  const auto workspace = DeviceBytes(RunOperator(phase1, phase2, arguments...));
  for ([[maybe_unused]] auto iteration : state) {
    uint64_t size = 0;
    aclOpExecutor* executor = nullptr;
    ThrowIfFailed(phase1(arguments..., &size, &executor));
    ThrowIfFailed(phase2(workspace.get(), size, executor, nullptr));
    ThrowIfFailed(aclrtSynchronizeStream(nullptr));
  }
}

/// The side of a square that stays in the cache, one with ragged tails, and one that comes from memory.
inline void Sides(benchmark::internal::Benchmark* sized) {
  sized->Arg(256)->Arg(1021)->Arg(4096)->UseRealTime()->Unit(benchmark::kMicrosecond);
}

}  // namespace foothill::testing

/// The case `name`, which runs `aclnnX` on the arguments that follow. They may use `n`, each of Sides, and `square`.
#define FOOTHILL_BENCHMARK(name, aclnnX, ...)                      \
  static void name(benchmark::State& state) {                      \
    using namespace foothill::testing;                             \
    const int64_t n = state.range(0);                              \
    [[maybe_unused]] const Dims square{n, n};                      \
    Measure(state, aclnnX##GetWorkspaceSize, aclnnX, __VA_ARGS__); \
  }                                                                \
  BENCHMARK(name)->Apply(foothill::testing::Sides)
