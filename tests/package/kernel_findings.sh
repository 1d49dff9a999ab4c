#!/usr/bin/env bash
# What is found in kernels counts in the checker's summary and exit status, though the program ignores every status.
source "$(dirname "$0")/harness.sh"

cat >program.asc <<'END'
#include <cassert>
#include <cstdlib>

#include "acl/acl.h"
#include "kernel_operator.h"

__global__ __aicore__ void careless() { AscendC::SetFlag<AscendC::HardEvent::V_S>(0); }
__global__ __aicore__ void faulty() { assert(AscendC::GetBlockNum() == 1); }

int main(int argc, char** argv) {
  assert(argc == 2);
  aclInit(nullptr), aclrtSetDevice(0);
  careless<<<2>>>();
  for (int i = 0; i < std::atoi(argv[1]); ++i) {
    faulty<<<2>>>();
    aclrtSynchronizeDevice();
  }
  aclrtSynchronizeDevice();
}
END
FOOTHILL_CXX=$CXX "$moved_prefix/bin/foothill-cc" program.asc -o program

# outcome COMMAND...: its exit status, and its summary on one line.
outcome() {
  local status=0
  "$@" 2>stderr || status=$?
  echo "$status $(sed -n '/the checker found/,$p' stderr)" | xargs
}

expect_equal "the outcome without the checker" "$(outcome ./program 2)" 0
expect_equal "the outcome of a warning" "$(FOOTHILL_CHECK=1 outcome ./program 0)" \
  "0 foothill: the checker found 0 errors and 1 warning kernel-warning: 1"
expect_equal "the outcome of faults" "$(FOOTHILL_CHECK=1 outcome ./program 2)" \
  "1 foothill: the checker found 1 error and 1 warning kernel-fault: 1, and 1 repeat kernel-warning: 1"

ulimit -c 0
expect_equal "the outcome of the host's own assertion" "$(outcome ./program)" 134
