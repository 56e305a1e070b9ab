#!/usr/bin/env bash
#SBATCH --job-name=scifuzz-audit --array=0-15 --cpus-per-task=4 --mem-per-cpu=4G --time=12:00:00
# Each task audits its share of a list of files. Submitted again, it goes on where it stopped.
# Usage: sbatch audit.sbatch LIST RESULTS_FOLDER
set -euo pipefail
task=${SLURM_ARRAY_TASK_ID:-0}
share=$((task - ${SLURM_ARRAY_TASK_MIN:-0} + 1))
mkdir -p "$2"
split --number="r/$share/${SLURM_ARRAY_TASK_COUNT:-1}" -- "$1" >"$2/$task.list"
grep -q '[^[:space:]]' "$2/$task.list" || exit 0
exec "${REPRO:-repro}" audit --list "$2/$task.list" --state "$2/$task.db" --skip-unchanged \
  --json "${@:3}" >"$2/$task.jsonl"
