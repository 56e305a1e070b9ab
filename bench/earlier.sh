#!/usr/bin/env bash
# This build beside one of an earlier commit, a core each.
# Usage: earlier.sh BUILD_FOLDER EARLIER_BUILD_FOLDER SECONDS RUNS TARGET...
# The campaigns stay in BUILD_FOLDER/bench/earlier.
set -euo pipefail
ours=$1/bin
earlier=$2/bin
runs=$1/bench/earlier
seconds=$3
# shellcheck source=bench/side_by_side.sh
source "$(dirname "$0")/side_by_side.sh"

# side CORE OUT BIN TARGET
side() {
  fuzz "$1" "$2" "$3" "$4,"
  count_edges "$2" "$3/$4_fuzzer"
  # Both sides' groups are those of one `repro`.
  replay_crashes "$2"
  sed -i -E "s/[0-9]+ (repeatable crash group)/$(wc -l <"$2/crashes") \\1/" "$2/output"
}

rows=()
for target in "${@:5}"; do
  rows+=("$target-earlier" "$target")
  for run in $(seq "$4"); do
    echo "$target: run $run of $4" >&2
    beside side $((run % 2)) "$runs/$run/$target-earlier" "$earlier" "$target"
    side $((1 - run % 2)) "$runs/$run/$target" "$ours" "$target"
    wait $!
  done
done
print_table "${rows[@]}"
