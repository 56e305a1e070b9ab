#!/usr/bin/env bash
# Our targets beside the baselines, and without one of their parts: the same libraries, campaign and
# time, a core each.
# Usage: baselines.sh BUILD_FOLDER SECONDS RUNS. The campaigns stay in BUILD_FOLDER/bench/runs.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
ours=$1/bin
theirs=$1/bench/bin
runs=$1/bench/runs
seconds=$2
seeds=$here/../seeds
# shellcheck source=bench/side_by_side.sh
source "$here/side_by_side.sh"

# with_seeds OUT TARGET FILE...
with_seeds() {
  mkdir -p "$1/corpus/$2"
  cp --backup=numbered "${@:3}" "$1/corpus/$2"
}

# rival CORE NAME TARGET SEED...
rival() {
  with_seeds "$out/$2" "$3" "${@:4}"
  fuzz "$1" "$out/$2" "$theirs" "$3"
}

# count NAME FUZZER
count() {
  count_edges "$out/$1" "$2_fuzzer"
  replay_crashes "$out/$1"
  count_causes "$out/$1"
}

fuzz_baselines() {
  rival 0 hdf5-deep hdf5_deep "$seeds"/hdf5/*
  rival 0 netcdf-baseline netcdf_baseline "$seeds"/netcdf[34]/*
  rival 0 hdf5-unmapped hdf5_unmapped "$seeds"/hdf5/*
  rival 0 hdf5-baseline hdf5_baseline "$seeds"/hdf5/*
}

count_baselines() {
  for name in hdf5-{deep,baseline,unmapped,unseeded}; do count "$name" "$theirs/${name/-/_}"; done
}

for run in $(seq "$3"); do
  echo "run $run of $3" >&2
  out=$runs/$run
  beside fuzz_baselines
  fuzz 1 "$out/hdf5" "$ours" hdf5,
  fuzz 1 "$out/netcdf" "$ours" netcdf3,netcdf4
  rival 1 hdf5-unseeded hdf5_unseeded "$seeds/hdf5/superblock_0.h5"
  count hdf5 "$ours/hdf5"
  wait $!
  beside count_baselines
  count netcdf-baseline "$theirs/netcdf_baseline"
  count netcdf "$theirs/netcdf_both"
  wait $!
done
print_table hdf5-deep hdf5-baseline hdf5 hdf5-unmapped hdf5-unseeded netcdf-baseline netcdf

mapfile -t checksummed < <(grep -la OHDR "$seeds"/hdf5/* "$seeds"/netcdf4/*)
with_seeds "$runs/checksums" hdf5_checksums "${checksummed[@]}"
fuzz 0 "$runs/checksums" "$theirs" hdf5_checksums $((seconds / 6 + 1))
awk '$1 == "hdf5_checksums" {
  printf "\nUnder %d%% of %d mutants of checksummed files fail on a checksum.\n", 100 - $3, $2 }' \
  "$runs/checksums/output"

plot "$runs"/1/{hdf5,hdf5-deep,netcdf,netcdf-baseline}
