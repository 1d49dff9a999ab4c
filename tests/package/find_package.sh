#!/usr/bin/env bash
# The examples build against the moved prefix through find_package.
source "$(dirname "$0")/harness.sh"

cmake -S "$SOURCE_DIR/examples" -B examples -DCMAKE_PREFIX_PATH="$moved_prefix"
grep -qF "Foothill_DIR:PATH=$moved_prefix/" examples/CMakeCache.txt || fail "CMake found another Foothill"
cmake --build examples
examples/demo
expect_no_finding examples/demo
expect_no_finding examples/add


cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.16)
project(Client C)
find_package(Foothill $VERSION REQUIRED)
add_executable(add "$SOURCE_DIR/examples/add.c")
target_link_libraries(add
  Foothill::opapi Foothill::nnopbase Foothill::ascendcl Foothill::runtime Foothill::acl_op_compiler)
END
cmake -S . -B each_library -DCMAKE_PREFIX_PATH="$moved_prefix"
cmake --build each_library
expect_equal "the example's output" "$(each_library/add)" "11 22 33 44"
