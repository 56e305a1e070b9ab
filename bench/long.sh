#!/usr/bin/env bash
# One long campaign on one core, plotted. Then 180 s from 5,000 of its entries, beside a new one.
# Usage: long.sh BUILD_FOLDER SECONDS TARGET. The campaigns stay in BUILD_FOLDER/bench/long.
set -euo pipefail
ours=$1/bin
runs=$1/bench/long
seconds=$2
name=$3
# shellcheck source=bench/side_by_side.sh
source "$(dirname "$0")/side_by_side.sh"

long=$runs/1/$name
fuzz 0 "$long" "$ours" "$name,"
beside replay_crashes "$long"
count_edges "$long" "$ours/${name}_fuzzer"
wait $!
print_table "$name"
plot "$long"

seconds=180
mkdir -p "$runs/1/resumed/corpus/$name"
cp "$long/corpus/$name"/seed-* "$runs/1/resumed/corpus/$name"
find "$long/corpus/$name" -type f -not -name 'seed-*' | shuf -n 5000 |
  xargs -d '\n' cp -t "$runs/1/resumed/corpus/$name"
beside fuzz 0 "$runs/1/resumed" "$ours" "$name,"
fuzz 1 "$runs/1/new" "$ours" "$name,"
wait $!
beside count_edges "$runs/1/resumed" "$ours/${name}_fuzzer"
count_edges "$runs/1/new" "$ours/${name}_fuzzer"
wait $!
print_table new resumed
