#!/usr/bin/env bash
# Our targets beside the baselines: the same libraries, seeds, campaign and time, a core each.
# Usage: baselines.sh BUILD_FOLDER SECONDS RUNS. The campaigns stay in BUILD_FOLDER/bench/runs.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
ours=$1/bin
theirs=$1/bench/bin
runs=$1/bench/runs
seconds=$2
seeds=$here/../seeds
mapfile -t cores < <(sed -n 's/^Cpus_allowed_list:\s*//p' /proc/self/status | tr , '\n' |
  while IFS=- read -r first last; do seq "$first" "${last:-$first}"; done)
((${#cores[@]} >= 2)) || { echo "the benchmark needs two cores" >&2 && exit 2; }

# fuzz CORE OUT BIN SECONDS TARGET. Regression cases would be seeds for our targets alone.
fuzz() {
  taskset -c "${cores[$1]}" "$ours/repro" fuzz "$5" --bin "$3" --out "$2" --time "$4" --jobs 1 \
    --cases "$runs/no-cases" >>"$2/output" 2>>"$2/log" || { tail "$2/log" >&2 && exit 2; }
}

# with_seeds OUT TARGET FILE...
with_seeds() {
  mkdir -p "$1/corpus/$2"
  cp --backup=numbered "${@:3}" "$1/corpus/$2"
}

# Counted afresh from the corpus, since a running fuzzer's figure includes what does not repeat.
count_edges() {
  mkdir "$1/merged"
  ASAN_OPTIONS=detect_leaks=0:malloc_context_size=0:allocator_may_return_null=1:symbolize=0 \
    SCIFUZZ_PRUNING=1 SCIFUZZ_MAX_ALLOCATION=4194304 "$2" -merge=1 -timeout=2 \
    "-artifact_prefix=$1/merged-" "$1/merged" "$1"/corpus/* 2>&1 |
    sed -n 's/.* \([0-9]*\) new coverage edges$/\1/p' >"$1/edges"
}

# Prints the edges, inputs a second, share opened, crash groups, findings and memory of a campaign.
figures() {
  awk -v edges="$(cat "$1/edges")" -v seconds="$seconds" '
    $3 ~ /%$/ { inputs += $2; opened += $2 * $3; if ($6 + 0 > memory) memory = $6 + 0 }
    /repeatable crash group/ { findings = $4; groups = $7 }
    END { print edges, inputs / seconds, opened / inputs, groups + 0, findings + 0, memory }' \
    "$1/output"
}

rm -rf "$runs"
mkdir -p "$runs/no-cases"
for run in $(seq "$3"); do
  echo "run $run of $3" >&2
  out=$runs/$run
  mkdir -p "$out"/{hdf5,netcdf}
  with_seeds "$out/hdf5-baseline" hdf5_baseline "$seeds"/hdf5/*
  with_seeds "$out/netcdf-baseline" netcdf_baseline "$seeds"/netcdf[34]/*
  fuzz 0 "$out/hdf5-baseline" "$theirs" "$seconds" hdf5_baseline &
  fuzz 1 "$out/hdf5" "$ours" "$seconds" hdf5,
  wait $!
  fuzz 0 "$out/netcdf-baseline" "$theirs" "$seconds" netcdf_baseline &
  fuzz 1 "$out/netcdf" "$ours" "$seconds" netcdf3,netcdf4
  wait $!
  count_edges "$out/hdf5" "$ours/hdf5_fuzzer" &
  count_edges "$out/hdf5-baseline" "$theirs/hdf5_baseline_fuzzer"
  count_edges "$out/netcdf-baseline" "$theirs/netcdf_baseline_fuzzer"
  count_edges "$out/netcdf" "$theirs/netcdf_both_fuzzer"
  wait $!
done

printf '%-16s %20s %16s %14s %14s %14s %16s\n' 'median (range)' edges inputs/s 'opened, %' \
  'crash groups' 'all groups' 'memory, MiB'
for harness in hdf5-baseline hdf5 netcdf-baseline netcdf; do
  printf '%-16s' "$harness"
  column=0
  for width in 20 16 14 14 14 16; do
    column=$((column + 1))
    # netCDF-C's own target does not say whether a file opened.
    [[ $harness/$column != netcdf-baseline/3 ]] || { printf " %${width}s" - && continue; }
    for out in "$runs"/*/"$harness"; do figures "$out"; done | cut -d ' ' -f "$column" | sort -g |
      awk -v width="$width" '{ all[NR] = $1 } END { printf " %" width "s",
        sprintf("%.0f (%.0f-%.0f)", all[int((NR + 1) / 2)], all[1], all[NR]) }'
  done
  echo
done

mapfile -t checksummed < <(grep -la OHDR "$seeds"/hdf5/* "$seeds"/netcdf4/*)
with_seeds "$runs/checksums" hdf5_checksums "${checksummed[@]}"
fuzz 0 "$runs/checksums" "$theirs" $((seconds / 6 + 1)) hdf5_checksums
awk '$1 == "hdf5_checksums" {
  printf "\nUnder %d%% of %d mutants of checksummed files fail on a checksum.\n", $3 + 1, $2 }' \
  "$runs/checksums/output"

for history in "$runs"/1/*/history; do
  jq -r '[.target, .time - .run_started, .edges] | @tsv' "$history"/*
done >"$runs/edges.tsv"
(cd "$runs" && gnuplot "$here/edges.gnuplot")
echo "The plot of the first run is $runs/edges.svg"
