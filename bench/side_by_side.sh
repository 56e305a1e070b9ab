# shellcheck shell=bash
# What the benchmarks share. They set `ours` (our programs), `runs` (a folder) and `seconds`.
: "${ours:?}" "${runs:?}" "${seconds:?}"
bench=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
mapfile -t cores < <(sed -n 's/^Cpus_allowed_list:\s*//p' /proc/self/status | tr , '\n' |
  while IFS=- read -r first last; do seq "$first" "${last:-$first}"; done)
cores[1]=${cores[1]:-${cores[0]}}
rm -rf "$runs"
mkdir -p "$runs/no-cases"

# Starts a command beside the next ones, or with a single core before them. `wait $!` ends it.
beside() {
  "$@" &
  ((cores[0] != cores[1])) || wait $!
}

# fuzz CORE OUT BIN TARGETS [SECONDS]. Regression cases would be seeds for our targets alone.
fuzz() {
  local repro=$3/repro
  [[ -x $repro ]] || repro=$ours/repro
  mkdir -p "$2"
  taskset -c "${cores[$1]}" "$repro" fuzz "$4" --bin "$3" --out "$2" --time "${5:-$seconds}" \
    --jobs 1 --cases "$runs/no-cases" >>"$2/output" 2>>"$2/log" || { tail "$2/log" >&2 && exit 2; }
}

# count_edges OUT FUZZER. Afresh from the corpus, since a running fuzzer's figure includes what does
# not repeat.
count_edges() {
  mkdir "$1/merged"
  ASAN_OPTIONS=detect_leaks=0:malloc_context_size=0:allocator_may_return_null=1:symbolize=0 \
    SCIFUZZ_PRUNING=1 SCIFUZZ_MAX_ALLOCATION=4194304 "$2" -merge=1 -timeout=2 \
    "-artifact_prefix=$1/merged-" "$1/merged" "$1"/corpus/* 2>&1 |
    sed -n 's/.* \([0-9]*\) new coverage edges$/\1/p' >"$1/edges"
}

# replay_crashes OUT. Whichever harness found them, our own targets replay them, and our `repro`
# groups them. OUT/crashes gets the first of each group: its time, target and file.
replay_crashes() {
  local files=("$1"/findings/crash-*/original) file target
  [[ -e ${files[0]} ]] || files=()
  for file in "${files[@]}"; do
    target=$(jq -r .target "${file%/*}/finding.json")
    case $target in
      hdf5*) target=hdf5 ;;
      netcdf_*) target=netcdf$(cmp -s -n 3 "$file" <<<CDF && echo 3 || echo 4) ;;
    esac
    { "$ours/repro" run --json --jobs 1 --target "$target" "$file" || true; } |
      jq --slurpfile stored "${file%/*}/finding.json" '.time = $stored[0].first_seen'
  done 2>>"$1/log" | jq -rs 'map(select(.verdict == "crash")) | group_by(.group) |
    map(min_by(.time)) | sort_by(.time)[] | [.time, .target, .file] | @tsv' >"$1/crashes"
}

# count_causes OUT, after that. A cause is the field that `explain` names first.
count_causes() {
  local target file
  while IFS=$'\t' read -r _ target file; do
    "$ours/repro" explain --json --jobs 1 --time 5 --target "$target" "$file" || true
  done <"$1/crashes" 2>>"$1/log" | jq -r '.cause[0] // empty | "\(.structure): \(.field)"' |
    sort -u >"$1/causes"
}

# plot OUT..., after that too, as $runs/edges.svg
plot() {
  local campaign
  for campaign in "$@"; do
    jq -r '[.target, .time - .run_started, .edges] | @tsv' "$campaign"/history/* >>"$runs/edges.tsv"
    awk -v name="${campaign##*/}" -v start="$(jq -n input.run_started "$campaign"/history/*)" \
      '{ print name "\t" $1 - start "\t" NR }' "$campaign/crashes" >>"$runs/groups.tsv"
  done
  (cd "$runs" && gnuplot "$bench/progress.gnuplot")
  echo "The plot is $runs/edges.svg"
}

# Prints a campaign's edges, inputs a second, share opened, crash groups, groups, memory and causes.
figures() {
  awk -v edges="$(cat "$1/edges")" -v seconds="$seconds" \
    -v causes="$([[ -e $1/causes ]] && wc -l <"$1/causes" || echo -)" '
    $3 ~ /%$/ { inputs += $2; opened += $2 * $3; if ($6 + 0 > memory) memory = $6 + 0 }
    /repeatable crash group/ { all = $4; crashes = $7 }
    END { print edges, inputs / seconds, opened / inputs, crashes + 0, all + 0, memory, causes }' \
    "$1/output"
}

# print_table NAME..., of the campaigns in $runs/<run>/<name>
print_table() {
  local name column width campaign
  printf '%-16s %20s %16s %14s %14s %14s %16s %14s\n' 'median (range)' edges inputs/s 'opened, %' \
    'crash groups' 'all groups' 'memory, MiB' causes
  for name in "$@"; do
    printf '%-16s' "$name"
    column=0
    for width in 20 16 14 14 14 16 14; do
      column=$((column + 1))
      # netCDF-C's own target does not say whether a file opened.
      [[ $name/$column != netcdf-baseline/3 ]] || { printf " %${width}s" - && continue; }
      for campaign in "$runs"/*/"$name"; do figures "$campaign"; done |
        cut -d ' ' -f "$column" | sort -g |
        awk -v width="$width" '{ all[NR] = $1 } END { printf " %" width "s", all[1] == "-" ? "-" : \
          sprintf("%.0f (%.0f-%.0f)", all[int((NR + 1) / 2)], all[1], all[NR]) }'
    done
    echo
  done
}
