#!/bin/bash
# Writes the report of what the other jobs have measured.
#
#   sbatch slurm/report.sbatch
#   PENTA_PLAN=full sbatch slurm/report.sbatch
#
#SBATCH --job-name=penta-report
#SBATCH --output=penta-report-%j.log
#SBATCH --open-mode=append
#SBATCH --time=10
#SBATCH --nodes=1
#SBATCH --ntasks=1
#SBATCH --cpus-per-task=1

export PENTA_JOB=report PENTA_ROOT=${PENTA_ROOT:-$SLURM_SUBMIT_DIR}
if [[ ! -f $PENTA_ROOT/cluster/job ]]; then
  echo "pentathlon: submit from the top of the checkout, or name it in PENTA_ROOT" >&2
  exit 1
fi
exec "$PENTA_ROOT/cluster/job"
