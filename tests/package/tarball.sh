#!/usr/bin/env bash
# Unpacked anywhere, the tarball takes nothing from the system but the C and C++ runtimes.
source "$(dirname "$0")/harness.sh"

cpack --config "$BUILD_DIR/CPackConfig.cmake" -G TGZ -B "$work"
prefix="$work/unpacked here"
mkdir "$prefix"
tar -xf foothill-"$VERSION"-*.tar.gz -C "$prefix" --strip-components=1
expect_prefix_works "$prefix"

# Each library alone too, as dlopen would load it.
for file in ./add "$prefix/bin/foothill" "$prefix"/lib64/*.so*; do
  loaded=$(ldd "$file")
  while read -r name arrow path; do
    [[ $arrow == "=>" && ! $name =~ ^lib(c|m|gcc_s|stdc\+\+)\.so ]] || continue
    [[ $path == "$prefix/lib64/"* || $path == "$prefix/bin/../lib64/"* ]] || fail "$file takes $name from $path"
  done <<<"$loaded"
done
loaded=$(ldd ./add)
for name in libabsl_strings libboost_context; do
  [[ $loaded == *"$prefix/lib64/$name"* ]] || fail "the example does not load the tarball's $name"
done

cd "$prefix/share/licenses"
grep -q 'Apache License' libabsl*/Apache-2.0 || fail "Abseil's licence is missing"
grep -q 'Boost Software License' libboost-context*/copyright || fail "Boost's licence is missing"
