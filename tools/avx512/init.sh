#!/bin/busybox sh
# The guest's first process. Its output goes to the serial port, and its last line tells run.sh the outcome.
# shellcheck shell=dash
/bin/busybox --install -s /bin
mount -t proc proc /proc
mount -t devtmpfs devtmpfs /dev
stty -opost

build=$(cat /build_folder)

run_tests() {
  "$build/bin/foothill" info | tee /tmp/info
  grep -qx 'SIMD: *avx512' /tmp/info || return
  local status=0
  for program in ascendc_test operators_test; do
    FOOTHILL_SIMD=avx512 "$build/tests/$program" --gtest_color=no --gtest_filter="$(cat /filter)" || status=1
  done
  return $status
}

if run_tests; then echo 'avx512: passed'; else echo 'avx512: failed'; fi
sleep 1 # for the serial port to drain
poweroff -f
