#!/usr/bin/env bash
# The installed npu-smi, read as ggml's build reads it.
source "$(dirname "$0")/harness.sh"
PATH=$moved_prefix/bin:$PATH
unset FOOTHILL_SOC FOOTHILL_DEVICES

chip() { npu-smi info | awk 'NR == 7 { print $3 }'; }
expect_equal "the default chip" "$(chip)" 910B3
expect_equal "the chosen chip" "$(FOOTHILL_SOC=Ascend910B1 chip)" 910B1

devices=$(FOOTHILL_DEVICES=3 FOOTHILL_DEVICE_MEMORY=2G npu-smi info | awk '$3 == "910B3" { printf "%s:%s ", $2, $7 }')
expect_equal "the list of devices and their memory" "$devices" "0:2048 1:2048 2:2048 "
[[ $(npu-smi info) == *"emulated on this machine's CPU"* ]] || fail "npu-smi does not say that the device is emulated"

if FOOTHILL_SOC=Ascend1 npu-smi info >table 2>error; then fail "npu-smi accepts an unknown chip"; fi
grep -q FOOTHILL_SOC error || fail "npu-smi does not name the bad setting"
[[ ! -s table ]] || fail "npu-smi prints a table despite a bad setting"

if npu-smi reset 2>error; then fail "npu-smi accepts an unknown command"; fi
grep -q usage error || fail "npu-smi does not show its usage"
