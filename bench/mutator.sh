#!/usr/bin/env bash
# Builds examples/harness against an installed scifuzz, with the mutator and without, and runs both
# side by side under plain libFuzzer. Usage: [SCIFUZZ_KEEP_GOING=1] mutator.sh PREFIX SECONDS
set -euo pipefail
prefix=$(realpath "$1")
library=$prefix/lib/scifuzz/hdf5
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export ASAN_OPTIONS=symbolize=0:handle_abort=1:detect_leaks=0:malloc_context_size=0
ASAN_OPTIONS+=:allocator_may_return_null=1:max_allocation_size_mb=256:quarantine_size_mb=16

# build NAME FLAG...
build() {
  clang -g -no-pie -fsanitize=address,fuzzer "$prefix/share/scifuzz/examples/harness/visit_hdf5.c" \
    -I"$library/include" -L"$library/lib" -lhdf5_hl -lhdf5 -lsz -laec -lz -lm "${@:2}" -o "$1"
}

# fuzz NAME CORE SECONDS starts it again after each crash.
fuzz() {
  cp -r "$prefix/share/scifuzz/seeds/hdf5" "$1.corpus"
  mkdir "$1.found"
  # shellcheck disable=SC2016
  timeout "$3" taskset --cpu-list "$2" sh -c 'while :; do "$0" "$@"; done' "./$1" -timeout=1 \
    -entropic=0 -dict="$prefix/lib/scifuzz/hdf5.dict" -artifact_prefix="$1.found/" "$1.corpus" \
    2>/dev/null || true
}

read -ra mutator < <(PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config --libs scifuzz-mutator)
build without
build with "${mutator[@]}"
fuzz without 0 "$2" &
fuzz with 1 "$2"
wait
for name in without with; do
  groups=$({ "$prefix/bin/repro" run --json --timeout 2 --target hdf5 --libs "harness:$name" \
    "$name.found" || true; } | jq -r 'select(.verdict == "crash").group' | sort -u | wc -l)
  echo "$name the mutator: $groups crash groups"
done
