#!/usr/bin/env bash
# Installs, then moves the prefix to where the other tests use it.
source "$(dirname "$0")/harness.sh"

cmake --install "$BUILD_DIR" --prefix "$work/first"
mv first "$moved_prefix"

[[ -d $moved_prefix/bin ]] || fail "there is no bin/"
for name in ascendcl nnopbase opapi runtime acl_op_compiler; do
  dynamic=$(LC_ALL=C readelf --dynamic "$moved_prefix/lib64/lib$name.so")
  [[ $dynamic == *"soname: [lib$name.so]"* ]] || fail "lib$name.so has another SONAME"
  [[ $dynamic == *"runpath: [\$ORIGIN]"* ]] || fail "lib$name.so has another run path"
done
if grep -rIlF -e "$SOURCE_DIR/" -e "$BUILD_DIR/" "$moved_prefix"; then fail "these files name a path of the build"; fi
