#!/usr/bin/env bash
#SBATCH --job-name=scifuzz-audit
#SBATCH --array=0-15
#SBATCH --cpus-per-task=4
#SBATCH --mem-per-cpu=4G
#SBATCH --time=12:00:00
#
# Each task audits its share of a list of files. Submitted again, it goes on where it stopped.
# Usage: sbatch audit.sbatch LIST RESULTS_FOLDER [FLAGS of repro audit]
# REPRO names the program, where it is not on the PATH.
set -euo pipefail
: "${2:?usage: sbatch audit.sbatch LIST RESULTS_FOLDER [FLAGS]}"
task=${SLURM_ARRAY_TASK_ID:-0}
share=$((task - ${SLURM_ARRAY_TASK_MIN:-0} + 1))
mkdir -p "$2"
split --number="r/$share/${SLURM_ARRAY_TASK_COUNT:-1}" -- "$1" >"$2/$task.list"
grep -q '[^[:space:]]' "$2/$task.list" || exit 0
exec "${REPRO:-repro}" audit --list "$2/$task.list" --state "$2/$task.db" --skip-unchanged \
  --json "${@:3}" >"$2/$task.jsonl"
