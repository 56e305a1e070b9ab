#!/usr/bin/env bash
#SBATCH --job-name=scifuzz
#SBATCH --array=1-4
#SBATCH --cpus-per-task=2
#SBATCH --mem-per-cpu=3G
#SBATCH --time=04:00:00
#SBATCH --signal=B:INT@60
#SBATCH --output=scifuzz-%A-%a.log
#
# Every task of the array runs a campaign in the same folder, on a shared file system.
# Usage: sbatch [OPTIONS] campaign.sbatch FAMILY OUT [FLAGS of repro fuzz]
# REPRO names the program, where it is not on the PATH.
set -euo pipefail
usage="usage: sbatch campaign.sbatch FAMILY OUT [FLAGS]"

# It runs until the signal above, a minute before the time limit, and then prints its results.
exec "${REPRO:-repro}" fuzz "${1:?$usage}" --out "${2:?$usage}" --time 0 \
  --jobs "${SLURM_CPUS_PER_TASK:?$usage}" "${@:3}"
