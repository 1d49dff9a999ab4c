#!/usr/bin/env bash
# After set_env.sh, pkg-config gives all the flags.
source "$(dirname "$0")/harness.sh"

# shellcheck source=../../cmake/install/set_env.sh
source "$moved_prefix/set_env.sh"
expect_equal "the version" "$(pkg-config --modversion foothill)" "$VERSION"
# pkg-config escapes spaces with backslashes.
# shellcheck disable=SC2162
read -a flags <<<"$(pkg-config --cflags --libs foothill)"
expect_example_runs "${flags[@]}"
