#!/usr/bin/env bash
# Installs a build, and uses its CPack archive as somebody without the checkout would.
#
#   package.sh BUILD_FOLDER [CMAKE_ARGUMENT...]
# shellcheck source=tests/build/harness.sh
source "$(dirname "$0")/harness.sh"

readonly build=$1 cmake_arguments=("${@:2}") prefix=$scratch/unpacked

the_archive_holds_what_is_installed() {
  cmake --install "$build" --prefix "$scratch/installed" >/dev/null
  cpack --config "$build/CPackConfig.cmake" -B "$scratch/archive"
  mkdir "$prefix"
  tar -xf "$scratch"/archive/pentathlon-*.tar.gz -C "$prefix" --strip-components 1
  diff -r "$scratch/installed" "$prefix"
  rm -r "$scratch/installed"
}

the_package_needs_neither_the_checkout_nor_the_commands_libraries() {
  local text
  cat "$prefix"/lib*/cmake/Pentathlon/*.cmake >"$scratch/package"
  for text in "$checkout/" "$build/" CLI11 benchmark:: openblas TARGET_NAME_IF_EXISTS:penta; do
    expect_not_in "$scratch/package" "$text"
  done
}

the_example_builds_with_find_package() {
  cmake -S "$prefix/share/doc/Pentathlon/examples" -B "$scratch/example" -G Ninja \
    -DCMAKE_PREFIX_PATH="$prefix" "${cmake_arguments[@]}"
  cmake --build "$scratch/example"
  "$scratch/example/tour"
}

# Runs a command with empty folders mounted over the build and the checkout, where that is allowed.
without_checkout() {
  local private=(unshare --map-root-user --mount)
  if ! "${private[@]}" mount -t tmpfs none "$build" 2>/dev/null; then
    echo "SKIPPED: hiding the checkout, as mount namespaces are not allowed here"
    "$@"
    return
  fi
  # shellcheck disable=SC2016 # the inner shell expands them.
  "${private[@]}" sh -ec 'mount -t tmpfs none "$1"; mount -t tmpfs none "$2"; shift 2; exec "$@"' \
    sh "$build" "$checkout" "$@"
}

the_installed_command_sweeps_and_reports() {
  cd "$scratch"
  without_checkout "$prefix/bin/penta" sweep quick --shard 1/8 --rounds 1 --extra-time 0 --out results
  without_checkout "$prefix/bin/penta" report results
  expect_in results/report.md '| '
}

run_tests the_archive_holds_what_is_installed \
  the_package_needs_neither_the_checkout_nor_the_commands_libraries \
  the_example_builds_with_find_package the_installed_command_sweeps_and_reports
