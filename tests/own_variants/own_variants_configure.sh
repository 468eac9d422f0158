#!/usr/bin/env bash
# Files named in PENTA_VARIANTS reach the catalogue and the built-in plans, or are refused.
#
#   own_variants_configure.sh [CMAKE_ARGUMENT...]
# shellcheck source=tests/build/harness.sh
source "$(dirname "$0")/../build/harness.sh"

unset "${!PENTA_@}"
readonly settings=("$@")

# CMake wraps its messages, so they are put on one line.
configure() {
  cmake -S "$checkout" -B "$scratch/build" -G Ninja -DPENTA_KOKKOS=installed \
    -DPENTA_BUILD_TESTS=OFF "${settings[@]}" -DPENTA_VARIANTS="$1" 2>&1 | tr -s '\n ' ' '
}

copies_become_variants() {
  cp "$checkout/templates/matmul.cpp" "$scratch/My_Kernel.cpp"
  cp "$checkout/templates/matmul.cpp" "$scratch/second.cpp"
  cp "$checkout/templates/matmul.cu" "$scratch/raw.cu"
  HOME=$scratch configure "$scratch/My_Kernel.cpp;~/second.cpp;$scratch/raw.cu" >"$scratch/log" ||
    fail "$(cat "$scratch/log")"
  expect_in "$scratch/log" 'penta matmul --variant my-kernel' 'raw.cu is left out'
  expect_in "$scratch/build/generated/catalogue.cpp" '::own_matmul_my_kernel()' \
    '::own_matmul_second()' '"tuned", "my-kernel", "second"'
  expect_in "$scratch/build/build.ninja" My_Kernel.cpp
}

mistakes_are_refused() {
  expect_refusal 'there is no .cpp or .cu file' configure "$scratch/absent.cpp"
  echo 'int main() {}' >"$scratch/plain.cpp"
  expect_refusal 'as the files in templates/ do' configure "$scratch/plain.cpp"
  cp "$checkout/templates/matmul.cpp" "$scratch/tiled.cpp"
  expect_refusal 'matmul has a variant tiled already' configure "$scratch/tiled.cpp"
}

run_tests copies_become_variants mistakes_are_refused
