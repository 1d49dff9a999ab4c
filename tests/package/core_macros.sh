#!/usr/bin/env bash
# Code that is guarded by the device's macros runs on its kind of core, or is refused.
source "$(dirname "$0")/harness.sh"
PATH=$moved_prefix/bin:$PATH
export FOOTHILL_CXX=$CXX

cp -r "$SOURCE_DIR/tests/package/core_macros" project
cmake -S project -B build -DCMAKE_PREFIX_PATH="$moved_prefix"
cmake --build build
expect_equal "the output" "$(build/program 2>stderr)" "vector_body: 0 1 0
vector_body in a mix: 0 1 1
vector_kernel in a mix: 0 1 1
cube_kernel: 507035
cube_kernel in a mix: 2 0 0
mixed: 20 300 300
waits_for_cube: 507035
cube_branch: 507035
cube_branch in a mix: 4 0 0
cube_returns: 0 5 0
namesake in a mix: 131 259 259
unguarded: 0 512 0
the host runs the vector cores' code"
line=$(grep -n 'slots\[0\] = 1' project/cores.asc | cut -d: -f1)
grep -q "waits_for_cube: .*cores.asc:$line: code for cube cores: .*KERNEL_TASK_TYPE_DEFAULT" stderr ||
  fail "the refusals are: $(<stderr)"
[[ -n $(find build -name aclrtlaunch_cube_kernel.h) ]] || fail "a kernel for cube cores has no header"

[[ $(cmake --build build) != *@(Finding|Building)* ]] || fail "a second build is not idle"
sed -i 's/"10"/"11"/' project/cube_only.h
cmake --build build
[[ $(build/program 2>stderr) == *"mixed: 30 300 300"* ]] || fail "a header for cube cores is no dependency"

# expect_refusal MESSAGE COMMAND...
expect_refusal() {
  if "${@:2}" 2>error; then fail "${*:2} succeeds"; fi
  grep -q -- "$1" error || fail "${*:2} says: $(<error)"
}

cat >differs.asc <<'END'
#include "foothill/ascendc/language.h"
#ifdef __DAV_CUBE__
enum Mode { kFirst };
#else
enum Mode { kSecond };
#endif
__global__ __aicore__ void kernel() {}
END
expect_refusal 'differs.asc:3:' foothill-cc -fsyntax-only differs.asc
expect_refusal 'poisoned' "$CXX" -std=c++20 -I"$moved_prefix/include" -fsyntax-only -x c++ differs.asc

printf '#if defined(__CCE_AICORE__) || defined(__DAV_VEC__)\n#error taken for device code\n#endif\n' >host.cpp
foothill-cc -fsyntax-only host.cpp
printf '#ifndef __NPU_ARCH__\nint main() {}\n#endif\n' >host.cpp
foothill-cc host.cpp
