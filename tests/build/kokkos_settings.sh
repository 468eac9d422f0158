#!/usr/bin/env bash
# The command honours the variables and flags of Kokkos and OpenMP, and works with Kokkos Tools.
#
#   kokkos_settings.sh PENTA PROFILER
# shellcheck source=tests/build/harness.sh
source "$(dirname "$0")/harness.sh"

readonly penta=$1 profiler=$2 log=$scratch/log
unset "${!OMP_@}" "${!KOKKOS_@}"
export OMP_NUM_THREADS=2 OMP_WAIT_POLICY=passive

# expect_threads COUNT VARIABLE=VALUE [ARGUMENT...]
expect_threads() {
  env "$2" "$penta" matmul --size 64 "${@:3}" >"$log"
  expect_in "$log" "on openmp ($1 thread" passed
}

variables_set_the_thread_count() {
  expect_threads 1 KOKKOS_NUM_THREADS=1
  expect_threads 3 KOKKOS_NUM_THREADS=3
  expect_threads 2 KOKKOS_NUM_THREADS=
  expect_threads 1 OMP_MAX_ACTIVE_LEVELS=0
  expect_threads 1 OMP_THREAD_LIMIT=1
  expect_threads 3 OMP_NUM_THREADS=3,2
}

other_variables_do_no_harm() {
  local setting
  for setting in OMP_DYNAMIC=true OMP_NESTED=true OMP_MAX_ACTIVE_LEVELS=4 OMP_PROC_BIND=master \
    KOKKOS_DEVICE_ID=1 KOKKOS_DISABLE_WARNINGS=0 KOKKOS_MAP_DEVICE_ID_BY=mpi_rank; do
    expect_threads 2 "$setting"
  done
}

flags_win_over_variables() {
  expect_threads 3 KOKKOS_NUM_THREADS=1 --kokkos-num-threads=3
  expect_threads 3 KOKKOS_NUM_THREADS=1 --threads 3 --kokkos-num-threads=4
  expect_threads 3 OMP_MAX_ACTIVE_LEVELS=0 --threads 3
}

mistakes_are_named() {
  expect_refusal 'KOKKOS_NUM_THREADS must be' env KOKKOS_NUM_THREADS=many "$penta" matmul
  expect_refusal 'unknown flag --kokkos-fast' "$penta" --kokkos-fast matmul
  expect_refusal 'absent.so' "$penta" matmul --kokkos-tools-libs=absent.so
  expect_refusal '--device must be' "$penta" matmul --device -1
  expect_refusal 'build the cuda preset' "$penta" sweep quick --dry-run --device 1
  "$penta" matmul --kokkos-help >"$log"
  expect_in "$log" --kokkos-tools-libs=FILE
}

a_tool_sees_the_phases_with_warm_up_and_check_apart() {
  "$penta" matmul --size 64 --variant naive --repeat 3 --kokkos-tools-libs="$profiler" \
    --kokkos-tools-args='-a b' >/dev/null 2>"$log"
  expect_in "$log" 'kernel: warm-up > total > kernel > penta::matmul::' 'kernel: check > ' \
    'argument 1: -a' 'argument 2: b' '0 regions open'
  (($(grep -c '^kernel: timed > total > kernel > penta::matmul::' "$log") == 3)) ||
    fail "three runs were to be timed:"$'\n'"$(cat "$log")"
  KOKKOS_PROFILE_LIBRARY=$profiler "$penta" --kokkos-tools-help >"$log"
  expect_in "$log" "the profiler's help"
}

the_workers_of_a_sweep_get_the_flags() {
  printf '%s\n' 'workload = "matmul"' 'variants = ["tuned"]' 'backends = ["openmp"]' 'sizes = [8]' \
    >"$scratch/plan.toml"
  local sweep=("$penta" sweep "$scratch/plan.toml" --no-peaks --rounds 1 --extra-time 0 --out)
  KOKKOS_NUM_THREADS=1 "${sweep[@]}" "$scratch/passes" --threads 1,2 >"$log"
  expect_refusal absent.so "${sweep[@]}" "$scratch/fails" --kokkos-tools-libs=absent.so
}

run_tests variables_set_the_thread_count other_variables_do_no_harm flags_win_over_variables \
  mistakes_are_named a_tool_sees_the_phases_with_warm_up_and_check_apart \
  the_workers_of_a_sweep_get_the_flags
