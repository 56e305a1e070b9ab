#!/usr/bin/env bash
# Writes seeds/objects.tsv, which `repro test` holds a library to: how many objects of each seed a
# set reads, or - where it does not read the seed. Usage: count-seed-objects.sh SET [TARGET...]
# Where a set is too slow to build, INSTALLED=<prefix> stands in with the same versions.
set -euo pipefail
cd "$(dirname "$0")/.."
set=$1
shift
scripts/install-packages.sh coverage
manifest=$(LIBS=${INSTALLED:-$set} scripts/build.sh repro_programs)/bin/manifest.json
(($# > 0)) || mapfile -t all < <(jq -r '[.targets[].name] -
  [.declarations[].targets[] | select(.runs_programs == "TRUE").name] | .[]' "$manifest")

for target in "$@" "${all[@]}"; do
  recipes=$(jq --arg name "$target" 'any(.declarations[].targets[]; .name == $name and .recipes)' "$manifest")
  { build/bin/repro run --json --libs "${INSTALLED:-$set}" --target "$target" "seeds/$target" || (($? == 1)); } |
    # How many reads a recipe makes depends on the faults that it avoids.
    jq -r --argjson recipes "$recipes" '(.file | ltrimstr("seeds/")) as $seed | [$seed, if .verdict | IN("ok", "leak") | not then "-"
      elif $recipes then 0 else .objects.read // "-" end] | @tsv'
done >build/counts.tsv

awk -F '\t' -v OFS='\t' -v set="$set" '
  FILENAME == ARGV[1] { count[$1] = $2; next }
  FNR == 1 { columns = NF; for (at = 2; at <= NF; ++at) if ($at == set) column = at; print; next }
  $1 in count { $column = count[$1]; delete count[$1] }
  system("test -e seeds/" $1) == 0 { print | "LC_ALL=C sort" }
  END {
    for (seed in count) {
      $0 = seed
      for (at = 2; at <= columns; ++at) $at = at == column ? count[seed] : "-"
      print | "LC_ALL=C sort"
    }
  }' build/counts.tsv seeds/objects.tsv >build/objects.tsv
mv build/objects.tsv seeds/objects.tsv
