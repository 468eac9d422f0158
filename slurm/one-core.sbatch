#!/bin/bash
# Runs the Serial cases of a plan on one core of a dedicated node.
#
#   sbatch slurm/one-core.sbatch
#   PENTA_PLAN=full sbatch slurm/one-core.sbatch
#
#SBATCH --job-name=penta-one-core
#SBATCH --output=penta-one-core-%j.log
#SBATCH --open-mode=append
#SBATCH --time=60
#SBATCH --nodes=1
#SBATCH --ntasks=1
#SBATCH --cpus-per-task=1
#SBATCH --exclusive
#SBATCH --mem=0
#SBATCH --requeue

export PENTA_JOB=one-core PENTA_ROOT=${PENTA_ROOT:-$SLURM_SUBMIT_DIR}
if [[ ! -f $PENTA_ROOT/cluster/job ]]; then
  echo "pentathlon: submit from the top of the checkout, or name it in PENTA_ROOT" >&2
  exit 1
fi
exec "$PENTA_ROOT/cluster/job"
