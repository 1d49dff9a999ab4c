#!/usr/bin/env bash
# The programs in examples/kernels build against the moved prefix, and run without a warning. Each checks its result.
source "$(dirname "$0")/harness.sh"

cmake -S "$SOURCE_DIR/examples/kernels" -B build -DCMAKE_PREFIX_PATH="$moved_prefix" \
  -DCMAKE_CXX_FLAGS="-Wall -Wextra -Werror"
cmake --build build
for example in batch_norm tci sync_all; do
    expect_no_finding "build/$example"
done
