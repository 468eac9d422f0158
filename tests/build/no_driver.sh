#!/usr/bin/env bash
# A CUDA build starts on a machine without the NVIDIA driver, whatever its Kokkos is linked to.
#
#   no_driver.sh PENTA [CMAKE_ARGUMENT...]
# shellcheck source=tests/build/harness.sh
source "$(dirname "$0")/harness.sh"

readonly penta=$1 cmake_arguments=("${@:2}") build=$scratch/build log=$scratch/log

# The library stands for a shared Kokkos that calls the driver.
build_a_program_that_needs_the_driver() {
  cat >"$scratch/library.cpp" <<'CODE'
#include <cuda.h>
bool has_gpu() { return cuInit(0) == CUDA_SUCCESS; }
CODE
  cat >"$scratch/main.cpp" <<'CODE'
#include <cstdio>
bool has_gpu();
int main(int, char** argv) { std::printf("%s: %s\n", argv[1], has_gpu() ? "a GPU" : "no GPU"); }
CODE
  cat >"$scratch/CMakeLists.txt" <<PROJECT
cmake_minimum_required(VERSION 3.25)
project(Driver CXX)
set(CMAKE_CXX_STANDARD 20)
add_link_options(LINKER:--as-needed)
find_package(CUDAToolkit REQUIRED)
include("$checkout/cmake/Launcher.cmake")
add_library(library SHARED library.cpp)
target_link_libraries(library PUBLIC CUDA::cuda_driver)
add_executable(program main.cpp)
target_link_libraries(program PRIVATE library)
penta_start_without_driver(program)
PROJECT
  cmake -S "$scratch" -B "$build" -G Ninja "${cmake_arguments[@]}"
  cmake --build "$build" --target program
}

the_launcher_starts_it() {
  if "$build/program-cuda" alone >/dev/null 2>"$log"; then
    # The launcher must then keep out of the way.
    [[ $("$build/program" same) == "$("$build/program-cuda" same)" ]] || fail "the driver is hidden"
    skip "starting without a driver, as this machine has one"
  fi
  expect_in "$log" 'libcuda.so.1: cannot open'
  ln -s "$build/program" "$scratch/link"
  "$scratch/link" 'two words' >"$log"
  expect_in "$log" 'two words: no GPU'
}

the_command_serves_a_login_node() {
  local preload
  for preload in '' "$(sed -n 's/^PENTA_DRIVER_STUB:FILEPATH=//p' "$build/CMakeCache.txt")"; do
    LD_PRELOAD=$preload "$penta" sweep quick --dry-run --device 1 >"$log"
    expect_in "$log" '--backend cuda'
    LD_PRELOAD=$preload "$penta" list >/dev/null
    expect_refusal 'no NVIDIA driver is installed' env LD_PRELOAD="$preload" "$penta" matmul
  done
}

run_tests build_a_program_that_needs_the_driver the_launcher_starts_it the_command_serves_a_login_node
