#!/usr/bin/env bash
# Plain -I and -L are enough, and so are the variables that the vendor's clients read.
source "$(dirname "$0")/harness.sh"

expect_prefix_works "$moved_prefix"

# shellcheck source=../../cmake/install/set_env.sh
source "../install/moved prefix/set_env.sh"
prefix=$(realpath "$moved_prefix")
for variable in ASCEND_TOOLKIT_HOME ASCEND_HOME ASCEND_HOME_PATH; do
  expect_equal "$variable" "$(printenv "$variable")" "$prefix"
done
expect_equal LD_LIBRARY_PATH "$LD_LIBRARY_PATH" "$prefix/lib64"
expect_example_runs -I"$ASCEND_TOOLKIT_HOME/include" -lascendcl -lnnopbase -lopapi -lruntime -lacl_op_compiler
