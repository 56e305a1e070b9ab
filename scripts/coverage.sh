#!/usr/bin/env bash
# Replays a campaign's corpus in a source-coverage build, writes llvm-cov's HTML, and lists the
# decoding functions that were least reached. Usage: coverage.sh CAMPAIGN
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
campaign=$1
listed=25

shopt -s nullglob
corpora=("$campaign"/corpus/*/)
((${#corpora[@]} > 0)) || { echo "$campaign has no corpus: run a campaign first" >&2 && exit 2; }
mapfile -t targets < <(basename -a "${corpora[@]}")
"$checkout/scripts/install-packages.sh" coverage
bin=$(ENGINE='' SANITIZER=coverage "$checkout/scripts/build.sh" "${targets[@]/%/_replay}")/bin
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

objects=()
for target in "${targets[@]}"; do
  echo "Replaying the corpus of $target" >&2
  # With %c the counters live in the file, so an input that crashes or is killed counts too.
  LLVM_PROFILE_FILE=$scratch/$target-%p%c.profraw "$bin/repro" run --timeout 2 --target "$target" \
    "$campaign/corpus/$target" >/dev/null || (($? == 1))
  objects+=("-object=$bin/${target}_replay")
done
llvm-profdata merge -sparse "$scratch"/*.profraw -o "$scratch/profile"
options=("${objects[0]#*=}" "${objects[@]:1}" "-instr-profile=$scratch/profile"
  "-path-equivalence=/scifuzz,$checkout")
rm -rf "$campaign/coverage"
# The files that a library's build generated are gone.
llvm-cov show "${options[@]}" -format=html "-output-dir=$campaign/coverage" \
  '-ignore-filename-regex=\.build/'

# count_unreachable LIST SOURCE. A listed line that was reached does not count, and is named.
count_unreachable() {
  [[ -e $1 ]] || { echo 0 && return; }
  llvm-cov export "${options[@]}" -format=lcov "$2/" 2>/dev/null | awk -v source="$2/" '
    NR == FNR { if ($1 != "#") for (at = 2; at <= NF; ++at) listed[source $1 ":" $at]; next }
    /^SF:/ { file = substr($0, 4) }
    /^DA:/ && split(substr($0, 4), line, ",") && (file ":" line[1]) in listed {
      if (line[2] == 0) ++count
      else print "Reached, though listed as unreachable: " file ":" line[1] > "/dev/stderr"
    }
    END { print count + 0 }' "$1" -
}

# Each library declares the functions that turn a file's bytes into structures, and their files.
while read -r library functions files; do
  source=$(jq -r --arg name "$library" '.libraries[] | select(.name == $name).source' \
    "$bin/manifest.json")
  [[ -d $source ]] || continue
  mapfile -t paths < <(find "$source/" -name '*.c' | grep -P "$files")
  list=$(jq -r --arg name "$library" '(.declarations[] | select(.name == $name).folder) +
    "/unreachable-" + (.libraries[] | select(.name == $name).version) + ".txt"' "$bin/manifest.json")
  unreachable=$(count_unreachable "$list" "$source")
  llvm-cov report "${options[@]}" -show-functions "${paths[@]}" 2>/dev/null |
    awk -v wanted="$functions" '{ sub(/.*:/, "", $1) }
      $1 ~ wanted && $5 ~ /^[1-9][0-9]*$/ { print $6, $5, $1 }' |
    sort -rn | awk -v library="$library" -v listed="$listed" -v unreachable="$unreachable" '
      { missed += $1; lines += $2 }
      NR <= listed && $1 > 0 { list = list sprintf("%7d %7d  %s\n", $1, $2, $3) }
      END {
        if (lines == missed) exit
        printf "\n%s: %.1f%% of the %d lines in %d decoding functions were reached.\n", library,
          100 - 100 * missed / lines, lines, NR
        if (unreachable > 0)
          printf "That is %.1f%% of those that a file can reach; no file reaches %d.\n",
            100 * (lines - missed) / (lines - unreachable), unreachable
        printf "%7s %7s  %s\n%s", "missed", "lines", "function", list
      }' || true
done < <(jq -r '.declarations[] | select(.decoders != "") |
  "\(.name) \(.decoders) \(.decoder_files)"' "$bin/manifest.json")
echo
echo "$campaign/coverage/index.html"
