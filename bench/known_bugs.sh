#!/usr/bin/env bash
# Which of the libraries' published bugs a campaign finds on two cores, and when.
# Usage: known_bugs.sh BUILD_FOLDER SECONDS RUNS [SIDE...]
# A side is a family of ours, or HDF5's deep baseline: `deep` under libFuzzer, `deep-afl` under AFL++
# with comparison logging. The campaigns stay in BUILD_FOLDER/bench/known.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
bin=$1/bin
runs=$1/bench/known
sides=("${@:4}")
((${#sides[@]} > 0)) || sides=(hdf5 deep deep-afl netcdf)
# Regression cases would be seeds, and some are these very bugs.
mkdir -p "$runs/no-cases"

for side in "${sides[@]}"; do
  case $side in
    deep) library=hdf5 what=(hdf5_deep --bin "$1/bench/bin") ;;
    deep-afl)
      folder=$(ENGINE=afl "$checkout/scripts/build.sh" fuzzers_hdf5_deep)
      library=hdf5 what=(hdf5_deep --bin "$folder/bench/bin")
      ;;
    *) library=$side what=("$side") ;;
  esac
  rm -rf "${runs:?}/$side"
  campaigns=()
  for run in $(seq "$3"); do
    echo "$side: run $run of $3" >&2
    out=$runs/$side/$run
    campaigns+=("$out")
    mkdir -p "$out"
    if [[ $side != "$library" ]]; then
      mkdir -p "$out/corpus/hdf5_deep"
      cp "$checkout"/seeds/hdf5/* "$out/corpus/hdf5_deep"
    fi
    "$bin/repro" fuzz "${what[@]}" --out "$out" --time "$2" --jobs 2 --cases "$runs/no-cases" \
      >"$out.log" 2>&1
    # A match may rest on the rule. Status 2 says that a finding did not repeat.
    [[ $side != "$library" ]] ||
      "$bin/repro" explain --time 1 "$out"/findings/crash-* >>"$out.log" 2>&1 || (($? == 2))
  done
  echo "== $side"
  "$bin/bench_known_bugs" "$library" "${campaigns[@]}"
done
