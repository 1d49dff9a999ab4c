#!/usr/bin/env bash
# A project that fetches Foothill from a git URL gets its libraries and nothing else.
source "$(dirname "$0")/harness.sh"

# A repository of the files as they are now, committed or not. It lacks what a parent must not build.
mkdir repository
cp -r "$SOURCE_DIR"/{CMakeLists.txt,ascendc,cmake,include,op_api,op_host,op_kernel,runtime,tools} repository
export GIT_CONFIG_GLOBAL=/dev/null
# Set inside a git hook, these would point at the real repository.
unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE
git -C repository init --quiet --initial-branch=main
git -C repository add .
git -C repository -c user.name=test -c user.email= commit --quiet --message=Snapshot

cmake -S "$SOURCE_DIR/tests/package/parent" -B parent -DFOOTHILL_URL="file://$work/repository" \
  -DEXAMPLE="$SOURCE_DIR/examples/add.c" -DCMAKE_BUILD_TYPE= -DCMAKE_C_FLAGS= -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
# Only the runtime is compiled, without optimisation: the operators would take minutes.
cmake --build parent --target half example
expect_equal "1.5 as f16" "$(parent/half)" 3e00

commands=$(grep -E '"command".*/(half|example)\.dir/' parent/compile_commands.json)
if grep -E ' -(W|f|O|std|march|DHWY|DBOOST)' <<<"$commands"; then fail "options leaked into the parent"; fi
[[ $(ctest --test-dir parent --show-only) == *"Total Tests: 0"* ]] || fail "tests leaked into the parent"
[[ ! -e parent/CPackConfig.cmake ]] || fail "packaging leaked into the parent"
cmake --install parent --prefix "$work/prefix"
[[ ! -e prefix ]] || fail "install rules leaked into the parent"
