#!/bin/bash
# Runs a plan on one GPU of a dedicated node, and on its CPU for the baselines.
#
#   sbatch slurm/gpu.sbatch
#   PENTA_PLAN=full sbatch slurm/gpu.sbatch
#
#SBATCH --job-name=penta-gpu
#SBATCH --output=penta-gpu-%j.log
#SBATCH --open-mode=append
#SBATCH --time=60
#SBATCH --nodes=1
#SBATCH --ntasks=1
#SBATCH --gres=gpu:1
#SBATCH --exclusive
#SBATCH --mem=0
#SBATCH --requeue

export PENTA_JOB=gpu PENTA_ROOT=${PENTA_ROOT:-$SLURM_SUBMIT_DIR}
if [[ ! -f $PENTA_ROOT/cluster/job ]]; then
  echo "pentathlon: submit from the top of the checkout, or name it in PENTA_ROOT" >&2
  exit 1
fi
exec "$PENTA_ROOT/cluster/job"
