#!/usr/bin/env bash
# Which of the libraries' published bugs a campaign finds on two cores, and when.
# Usage: known_bugs.sh BUILD_FOLDER SECONDS RUNS [FAMILY...]
# The campaigns stay in BUILD_FOLDER/bench/known.
set -euo pipefail
bin=$1/bin
runs=$1/bench/known
families=("${@:4}")
((${#families[@]} > 0)) || families=(hdf5 netcdf)

for family in "${families[@]}"; do
  rm -rf "${runs:?}/$family"
  # Regression cases would be seeds, and some are these very bugs.
  mkdir -p "$runs/no-cases" "$runs/$family"
  campaigns=()
  for run in $(seq "$3"); do
    echo "$family: run $run of $3" >&2
    out=$runs/$family/$run
    campaigns+=("$out")
    "$bin/repro" fuzz "$family" --out "$out" --time "$2" --jobs 2 --cases "$runs/no-cases" \
      >"$out.log" 2>&1
    # A match may rest on the rule. Status 2 says that a finding did not repeat.
    "$bin/repro" explain --time 5 "$out"/findings/crash-* >>"$out.log" 2>&1 || (($? == 2))
  done
  "$bin/bench_known_bugs" "$family" "${campaigns[@]}"
done
