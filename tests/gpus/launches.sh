#!/usr/bin/env bash
# Checks, with no GPU, that every kernel can launch on each GPU of limits.txt.
#
#   launches.sh BUILD_FOLDER
# shellcheck source=tests/build/harness.sh
source "$(dirname "$0")/../build/harness.sh"

readonly build=$1 here=$checkout/tests/gpus
export PENTA_LIMITS_LIBRARY=$build/tests/libgpu_limits.so OMP_NUM_THREADS=1

# One GPU for each different set of limits.
mapfile -t gpus < <(awk '/^[0-9]/ && !seen[$2, $3, $4, $5, $6, $7]++ { print $1 }' "$here/limits.txt")

# on SM COMMAND...
# shellcheck disable=SC2016 # The inner shell expands them.
on() {
  LD_LIBRARY_PATH=$build/tests${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} \
    "$here/with-limits" "$1" sh -c 'LD_PRELOAD="$LD_PRELOAD libmock_runtime.so" exec "$@"' - "${@:2}"
}

# The mock's answers are wrong, on every GPU alike, which gives status 3. So does here the zero pivot
# that gpr finds after its factorisation. Refused options give 2, and a refused launch 1.
status_on() {
  local status=0
  on "$@" >"$scratch/output" 2>&1 || status=$?
  if grep -q 'not positive definite' "$scratch/output"; then status=3; fi
  echo $status
}

the_library_launches_everywhere() {
  local gpu
  for gpu in "${gpus[@]}"; do
    on "$gpu" "$build/tests/library_launches" >"$scratch/kernels" 2>"$scratch/errors" ||
      fail "on sm_$gpu: $(cat "$scratch/errors")"
    expect_in "$scratch/kernels" 'portable FMA, tile 128 x 128' 'portable FMA, tile 64 x 64'
  done
}

# launches_everywhere WORKLOAD ARGUMENT...
launches_everywhere() {
  local gpu expected
  expected=$(status_on 90 "$build/penta" "$@")
  ((expected == 2)) || ((++commands))
  for gpu in "${gpus[@]}"; do
    [[ $(status_on "$gpu" "$build/penta" "$@") == "$expected" && $expected == [023] ]] ||
      fail "penta $* on sm_$gpu: $(cat "$scratch/output")"
  done
}

# Our own variants of a workload. The vendors answer for the peers.
variants_of() {
  "$build/penta" "$1" --help | tr -d '\n' | sed 's/.*--variant TEXT\([^(]*\)(.*/\1/' |
    grep -oE '[a-z-]+' | grep -vxE 'or|reference|blas|lapack|cublas|cusolver|cub|kokkos-kernels'
}

the_workloads_launch_everywhere() {
  local workload variant precision commands
  local -A small=([matmul]='--size 64' [gpr]='--grid 9 --variance' [distance]='--size 5000'
    [quadreg]='--size 5000' [logistic]='--a-steps 4 --starts 64 --iterations 8')
  for workload in "${!small[@]}"; do
    commands=0
    for variant in $(variants_of "$workload"); do
      for precision in f32 f64; do
        # shellcheck disable=SC2086
        set -- "$workload" --variant "$variant" --precision "$precision" ${small[$workload]}
        launches_everywhere "$@"
        launches_everywhere "$@" --block 32x32
      done
    done
    ((commands >= 6)) || fail "only $commands commands of $workload were accepted"
  done
}

# The largest of these blocks fit into the scratch of some GPUs only.
vecchia_launches_everywhere() {
  local commands=0
  launches_everywhere gpr --grid 20 --variance --neighbors 64
  ((commands == 1)) || fail "the command was refused"
}

a_gpu_with_too_little_is_noticed() {
  # shellcheck disable=SC2016
  expect_refusal 'shared memory' on 90 sh -c 'PENTA_GPU_LIMITS="0 32 32 0 1024 16 2" exec "$0"' \
    "$build/tests/library_launches"
}

run_tests the_library_launches_everywhere the_workloads_launch_everywhere \
  vecchia_launches_everywhere a_gpu_with_too_little_is_noticed
