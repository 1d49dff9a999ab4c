#include <benchmark/benchmark.h>

#include "foothill/testing.h"

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 1;
  foothill::testing::ThrowIfFailed(aclInit(nullptr));
  foothill::testing::ThrowIfFailed(aclrtSetDevice(0));
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
  return aclFinalize();
}
