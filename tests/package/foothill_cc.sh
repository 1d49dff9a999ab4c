#!/usr/bin/env bash
# The installed foothill-cc, used as a compiler.
source "$(dirname "$0")/harness.sh"
PATH=$moved_prefix/bin:$PATH
mkdir temporary "my sources"
export FOOTHILL_CXX=$CXX TMPDIR=$work/temporary

# expect_failure MESSAGE ARGUMENT...
expect_failure() {
  local status=0
  foothill-cc "${@:2}" 2>error || status=$?
  expect_equal "the status of foothill-cc ${*:2}" "$status" 1
  grep -qF -- "$1" error || fail "foothill-cc ${*:2} says: $(<error)"
}

expect_equal "the version" "$(foothill-cc --version)" "foothill-cc $VERSION"
[[ $(foothill-cc --help) == usage:* ]] || fail "there is no help"
[[ $(foothill-cc --show) == *"'-I$(realpath "$moved_prefix")/include'"*-lascendcl* ]] || fail "--show lacks the prefix"

# As an editor on Windows saves them: a byte order mark, CRLF, a comment in GBK and no final newline.
for name in fill.asc launch_twice.h; do
  text=$(sed 's/$/\r/' "$SOURCE_DIR/tests/package/kernels/device/$name")
  printf '\xEF\xBB\xBF%s // \xD6\xD0\xCE\xC4' "${text%$'\r'}" >"my sources/$name"
done
flags=(-I "$SOURCE_DIR/tests/package/kernels/include" -DFILL_NAME=fill -std=gnu++17 -Wall -Wextra -pedantic -Werror)
foothill-cc "${flags[@]}" -g -fPIC -MMD -c "my sources/fill.asc"
[[ $(<fill.d) == 'fill.o: my\ sources/fill.asc'*'my\ sources/launch_twice.h'* ]] || fail "fill.d is: $(<fill.d)"
lines=$(readelf --debug-dump=decodedline fill.o)
grep -qE '^launch_twice\.h +12 ' <<<"$lines" || fail "the debug information lacks the line of the launch"
foothill-cc -shared fill.o -o libfill.so

cat >main.asc <<'END'
#include "acl/acl.h"
#include "kernel_operator.h"
extern "C" __global__ __aicore__ void fill(GM_ADDR data, int32_t value);
void Twice(void* data, void* stream);
void Print(const void* data);
int main() {
  void *stream, *data;
  aclInit(nullptr), aclrtSetDevice(0), aclrtCreateStream(&stream), aclrtMallocHost(&data, 8);
  void* device;
  aclrtMalloc(&device, 8, ACL_MEM_MALLOC_NORMAL_ONLY);
  fill<<<2, nullptr, stream>>>(device, 3);
  Twice(device, stream);
  aclrtSynchronizeStream(stream);
  aclrtMemcpy(data, 8, device, 8, ACL_MEMCPY_DEVICE_TO_HOST);
  Print(data);
}
END
cat >print.cpp <<'END'
#include <cstdio>
void Print(const void* data) { std::printf(FORMAT, ((const float*)data)[0], ((const float*)data)[1]); }
END
# shellcheck disable=SC2016 # no shell may expand it
foothill-cc main.asc print.cpp '-DFORMAT="%g $(and) %g"' ./libfill.so -o program
expect_equal "the result" "$(./program)" "6 \$(and) 8"

echo 'k<<<N>>>("<<<");' >launch.asc
expect_equal "the preprocessed text" "$(foothill-cc -E -P -DN=2 - <launch.asc | tail -n 1)" 'FOOTHILL_KERNEL(k)(2)("<<<");'

# Options whose effect must survive the rewriting.
cat >options.asc <<'END'
extern "C" int printf(const char*, ...);
#define FOOTHILL_KERNEL(kernel) [](int) { return kernel; }
int main() {
  int threads = 0;
#pragma omp parallel num_threads(3) reduction(+ : threads)
  threads += _OPENMP > 0;
  printf<<<1>>>("%d %s:%d 中", threads, __BASE_FILE__, __LINE__);
}
END
if [[ $("$CXX" --version) != *clang* ]]; then
  iconv -f UTF-8 -t GBK options.asc >gbk.asc
  foothill-cc -fopenmp --coverage -finput-charset=GBK gbk.asc -o covered
  expect_equal "the result with options" "$(./covered)" "3 gbk.asc:7 中"
  expect_equal "the coverage files" "$(echo ./*.gc*)" "./covered-gbk.gcda ./covered-gbk.gcno"
fi
iconv -f UTF-8 -t UTF-16 options.asc >wide.asc
expect_failure "wide.asc must be saved as UTF-8, got UTF-16" wide.asc

printf '#define L \\\n  k<<<1>>(x)\n' >malformed.h
echo '#include "malformed.h"' >malformed.asc
expect_failure "malformed.h:2: error: expected '>>>'" -c malformed.asc
printf '#define L k<<<1>>>()\n\nint x = undeclared;\n' >wrong.asc
expect_failure wrong.asc:3:9: -c wrong.asc
expect_failure missing.asc missing.asc
expect_failure "must not be a source" launch.asc -o ./launch.asc
FOOTHILL_CXX=./absent expect_failure "cannot run ./absent" launch.asc

# A compiler that is still running when foothill-cc is told to stop.
# shellcheck disable=SC2016
printf '#!/bin/sh\nkill -TERM "$PPID"\nexec sleep 60\n' >interrupting
chmod +x interrupting
status=0
FOOTHILL_CXX=./interrupting foothill-cc launch.asc || status=$?
expect_equal "the status after SIGTERM" "$status" 143
expect_equal "the list of temporary files left" "$(ls -A temporary)" ""
