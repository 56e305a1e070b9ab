#!/usr/bin/env bash
#SBATCH --job-name=scifuzz-audit
#SBATCH --array=0-15
#SBATCH --cpus-per-task=4
#SBATCH --mem-per-cpu=4G
#SBATCH --time=12:00:00
#
# Each task audits its share of a list of files. Submitted again, whole or as --array=3,7, it goes on
# where it stopped.
# Usage: sbatch audit.sbatch LIST RESULTS_FOLDER [FLAGS of repro audit]
# REPRO names the program, where it is not on the PATH.
set -euo pipefail
: "${2:?usage: sbatch audit.sbatch LIST RESULTS_FOLDER [FLAGS]}"
list=$1 results=$2 task=${SLURM_ARRAY_TASK_ID:-0}
shift 2
refuse() { echo "$*" >&2 && exit 2; }
mkdir -p "$results"

# The first submission decides the shares, for all later ones.
if [[ ! -e $results/shares ]]; then
  first=${SLURM_ARRAY_TASK_MIN:-0} count=${SLURM_ARRAY_TASK_COUNT:-1}
  last=$((first + count - 1))
  ((${SLURM_ARRAY_TASK_MAX:-$last} == last)) || refuse "Submit tasks without gaps the first time."
  for earlier in "$results"/*.list; do
    number=$(basename "$earlier" .list)
    [[ $number == *[!0-9]* ]] || ((first <= number && number <= last)) ||
      refuse "$results has the share of task $number. Submit all its tasks once more."
  done
  draft=$(mktemp "$results/.shares.XXXXXX")
  echo "$first $count" >"$draft"
  mv "$draft" "$results/shares"
fi
read -r first count <"$results/shares"
((first <= task && task < first + count)) ||
  refuse "$results is shared by the $count tasks from $first on, and $task is none of them."

split --number="r/$((task - first + 1))/$count" -- "$list" >"$results/$task.list"
grep -q '[^[:space:]]' "$results/$task.list" || { : >"$results/$task.jsonl" && exit 0; }
[[ " $*" == *" --jobs"* ]] || set -- --jobs "${SLURM_CPUS_PER_TASK:-1}" "$@"
status=0
"${REPRO:-repro}" audit --list "$results/$task.list" --state "$results/$task.db" --skip-unchanged \
  --json "$@" >"$results/$task.part" || status=$?

# A run that broke off does not replace one that came further.
touch "$results/$task.jsonl"
if ((status < 2 || $(wc -l <"$results/$task.part") >= $(wc -l <"$results/$task.jsonl"))); then
  mv "$results/$task.part" "$results/$task.jsonl"
fi
exit "$status"
