#!/usr/bin/env bash
# foothill_add_kernels, from the moved prefix, on a copy of the project in kernels/.
source "$(dirname "$0")/harness.sh"

cp -r "$SOURCE_DIR/tests/package/kernels" "my project"
cat >"my project/host.cpp" <<'END'
#include <cstdio>

#include "acl/acl.h"
#include "aclrtlaunch_fill.h"

void Twice(void* data, void* stream);

int main() {
  aclrtStream stream = nullptr;
  void* data = nullptr;
  const float value = 3.25;  // cut short while the parameter is an integer
  float result[2] = {};
  if (aclInit(nullptr) || aclrtSetDevice(0) || aclrtCreateStream(&stream) ||
      aclrtMalloc(&data, sizeof(result), ACL_MEM_MALLOC_NORMAL_ONLY) ||
      ACLRT_LAUNCH_KERNEL(fill)(2, stream, data, value)) {
    return 1;
  }
  Twice(data, stream);
  if (aclrtSynchronizeStream(stream) ||
      aclrtMemcpy(result, sizeof(result), data, sizeof(result), ACL_MEMCPY_DEVICE_TO_HOST)) {
    return 1;
  }
  std::printf("%g %g\n", result[0], result[1]);
}
END
cmake -S "my project" -B "my build" -DCMAKE_PREFIX_PATH="$moved_prefix"
cmake --build "my build"
expect_equal "the result" "$("my build/host")" "6 8"
[[ $(cmake --build "my build") != *@(Finding|Building)* ]] || fail "a second build is not idle"

# One build must carry a change of signature from a header through to the host.
sed -i s/int32_t/float/ "my project/include/value_type.h"
cmake --build "my build"
expect_equal "the result after a change" "$("my build/host")" "6.5 8.5"
