#!/bin/bash
# Builds the openmp preset, and the cuda preset if cluster/site.sh sets cuda_arch.
# It downloads nothing: run scripts/fetch-kokkos on the login node first.
#
#   sbatch slurm/build.sbatch
#
#SBATCH --job-name=penta-build
#SBATCH --output=penta-build-%j.log
#SBATCH --open-mode=append
#SBATCH --time=60
#SBATCH --nodes=1
#SBATCH --ntasks=1
#SBATCH --cpus-per-task=2

export PENTA_JOB=build PENTA_ROOT=${PENTA_ROOT:-$SLURM_SUBMIT_DIR}
if [[ ! -f $PENTA_ROOT/cluster/job ]]; then
  echo "pentathlon: submit from the top of the checkout, or name it in PENTA_ROOT" >&2
  exit 1
fi
exec "$PENTA_ROOT/cluster/job"
