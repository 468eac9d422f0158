#!/usr/bin/env bash
# Under a limit on memory or CPU time, the command runs within it or says why it cannot. It neither
# hangs nor aborts.
#
#   limits.sh PENTA
# shellcheck source=tests/build/harness.sh
source "$(dirname "$0")/harness.sh"

readonly penta=$1 log=$scratch/log
unset "${!OMP_@}" "${!KOKKOS_@}"
export OMP_WAIT_POLICY=passive

# within MEBIBYTES ARGUMENT...
within() (
  ulimit -S -s 8192 -v $(($1 * 1024))
  exec timeout 60 "$penta" "${@:2}"
)

# ends_cleanly MEBIBYTES ARGUMENT...: it succeeds, or it names the limit.
ends_cleanly() {
  local status=0
  within "$@" >/dev/null 2>"$log" || status=$?
  ((status <= 1)) || fail "status $status within $*: $(cat "$log")"
  ((status == 0)) || expect_in "$log" 'ulimit -v'
}

no_peer_is_loaded_unasked() {
  within 100 --version
  within 200 matmul --size 64 --threads 2 >/dev/null
  LD_TRACE_LOADED_OBJECTS=1 "$penta" >"$log"
  # An installed Kokkos Kernels may bring a BLAS of its own.
  grep -qi libkokkoskernels "$log" || expect_not_in "$log" blas
}

the_buffers_of_openblas_are_counted() {
  if ! "$penta" matmul --size 8 --variant blas >/dev/null 2>&1; then
    echo "SKIPPED: the buffers of OpenBLAS, as it is not built"
    return
  fi
  local limit
  expect_refusal 'OpenBLAS with --threads 16 needs' \
    within 1950 matmul --size 256 --variant blas --threads 16
  within 2600 matmul --size 256 --variant blas --threads 16 >/dev/null
  OMP_NUM_THREADS=16 within 500 matmul --size 256 --variant blas --threads 1 >/dev/null
  for limit in {300..700..40}; do
    ends_cleanly "$limit" matmul --size 512 --variant blas --threads 2
    ends_cleanly "$limit" gpr --grid 24 --variant lapack --threads 2
  done
}

the_stacks_of_threads_are_counted() {
  expect_refusal 'starting 64 threads needs' within 300 matmul --size 8 --threads 64
}

printing_the_points_is_counted() {
  local limit
  for limit in 60 90 120 160 220; do
    ends_cleanly "$limit" distance --size 1e6 --print --threads 2
    ends_cleanly "$limit" distance --size 1e6 --print --threads 2 --json
  done
}

# In a mount namespace of its own, the program sees a quota of 1.5 CPUs, in both cgroup versions.
the_default_thread_count_keeps_to_a_cpu_quota() {
  local groups=$scratch/cgroup
  mkdir -p "$groups/cpu"
  echo 150000 100000 >"$groups/cpu.max"
  echo 150000 >"$groups/cpu/cpu.cfs_quota_us"
  echo 100000 >"$groups/cpu/cpu.cfs_period_us"
  # shellcheck disable=SC2016 # the inner shell expands them.
  local confined=(unshare --map-root-user --mount sh -ec
    'mount --bind "$0" /sys/fs/cgroup; exec "$@"' "$groups")
  if ! "${confined[@]}" test -r /proc/self/cgroup 2>/dev/null; then
    echo "SKIPPED: a CPU quota, as mount namespaces are not allowed here"
    return
  fi
  "${confined[@]}" "$penta" matmul --size 8 >"$log"
  expect_in "$log" '(1 thread)'
  OMP_NUM_THREADS=2 "${confined[@]}" "$penta" matmul --size 8 >"$log"
  expect_in "$log" '(2 threads)'
}

run_tests no_peer_is_loaded_unasked the_buffers_of_openblas_are_counted \
  the_stacks_of_threads_are_counted printing_the_points_is_counted \
  the_default_thread_count_keeps_to_a_cpu_quota
