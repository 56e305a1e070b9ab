#!/usr/bin/env bash
# Files a second, on one core: `repro run` against starting the fuzzer once for each file.
# Usage: replay.sh BIN_FOLDER
set -euo pipefail
bin=$1
seeds=$(dirname "$0")/../seeds

# milliseconds COMMAND...
milliseconds() {
  local start=${EPOCHREALTIME/[.,]/}
  "$@" >/dev/null 2>&1
  echo $(((${EPOCHREALTIME/[.,]/} - start) / 1000))
}

once_for_each_file() {
  local file
  for file in "$seeds/$1"/*; do "$bin/$1_fuzzer" "$file"; done
}

printf '%-8s %6s %10s %10s %6s\n' target files repro/s fuzzer/s ratio
for target in hdf5 netcdf3 netcdf4; do
  files=("$seeds/$target"/*)
  forked=$(milliseconds "$bin/repro" run --jobs 1 --target "$target" "${files[@]}" "${files[@]}")
  started=$(milliseconds once_for_each_file "$target")
  awk -v target="$target" -v files="${#files[@]}" -v forked="$forked" -v started="$started" \
    'BEGIN { printf "%-8s %6d %10.1f %10.1f %6.1f\n", target, files, 2000 * files / forked,
      1000 * files / started, 2 * started / forked }'
done
