#!/usr/bin/env bash
# The custom operator builds against the moved prefix without a warning, and passes its own tests.
source "$(dirname "$0")/harness.sh"

cmake -S "$SOURCE_DIR/examples/custom_operator" -B . -DCMAKE_PREFIX_PATH="$moved_prefix" \
  -DCMAKE_CXX_FLAGS="-Wall -Wextra -pedantic -Werror" -DCMAKE_NO_SYSTEM_FROM_IMPORTED=ON
cmake --build .
./blend_test --gtest_brief=1
expect_no_finding ./blend_test --gtest_brief=1
