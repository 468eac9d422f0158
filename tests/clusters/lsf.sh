#!/usr/bin/env bash
# The batch scripts under the stand-in for LSF's bsub.
#
#   lsf.sh PENTA
set -euo pipefail
# shellcheck source=tests/build/harness.sh
source "$(dirname "$0")/../build/harness.sh"
source "$checkout/tests/clusters/scenarios.sh"

readonly scheduler=lsf
unset "${!SLURM_@}" "${!LSB_@}"
export PATH=$checkout/tests/clusters/stand-in:$PATH STAND_IN_STATE=$scratch/lsf
mkdir "$STAND_IN_STATE"

submit_alone() { bsub <"lsf/$1.lsf"; }

# The stand-in returns when the job has ended.
wait_for_jobs() { :; }

stop_sweep() { kill -USR2 -- "-$(cat "$STAND_IN_STATE/running")"; }

an_older_lsf_is_asked_for_a_gpu_host() {
  export STAND_IN_WITHOUT_GPU_OPTION=yes
  site
  expect_refusal 'GPU settings' submit --on gpu "$plan"
  site 'gpu_request=""' gpu_constraint=gpu
  submit --on gpu --out older "$plan"
  expect_in "$STAND_IN_STATE/requests" 'select[gpu] span[hosts=1]'
  unset STAND_IN_WITHOUT_GPU_OPTION
}

a_job_keeps_to_its_slots() {
  site dedicated=no cores=1
  submit --out slots "$plan"
  expect_in slots/logs/multicore-*.log 'Threads: 1,'
}

set_up_copy "$1"
run_scenarios an_older_lsf_is_asked_for_a_gpu_host a_job_keeps_to_its_slots
