#!/usr/bin/env bash
# A wrong setting stops the configuration with a message that says what to change.
# shellcheck source=tests/build/harness.sh
source "$(dirname "$0")/harness.sh"

unset "${!PENTA_@}"
export PENTA_CACHE=$scratch/cache PENTA_OFFLINE=ON

# CMake wraps its messages, so they are put on one line.
configure() {
  rm -f "$scratch/build/CMakeCache.txt"
  cmake -S "$checkout" -B "$scratch/build" -G Ninja "$@" 2>&1 | tr -s '\n ' ' '
}

unknown_names_are_refused() {
  expect_refusal 'use installed, debian or upstream' configure -DPENTA_KOKKOS=spack
  expect_refusal 'list serial, openmp or cuda' configure -DPENTA_BACKENDS=hip
  expect_refusal 'usage:' "$checkout/scripts/run" fastest
}

an_offline_build_downloads_nothing() {
  expect_refusal 'Run scripts/fetch-kokkos' configure -DPENTA_KOKKOS=debian
}

archives_are_verified() {
  mkdir "$scratch/archives"
  local settings=(-DPENTA_KOKKOS=upstream -DPENTA_ARCHIVES="$scratch/archives")
  expect_refusal 'which lacks kokkos-5.2.2.tar.gz' configure "${settings[@]}"
  echo 'cut short' >"$scratch/archives/kokkos-5.2.2.tar.gz"
  expect_refusal 'not the pinned' configure "${settings[@]}"
}

run_tests unknown_names_are_refused an_offline_build_downloads_nothing archives_are_verified
