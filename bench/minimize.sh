#!/usr/bin/env bash
# `repro minimize` against libFuzzer's -minimize_crash, given the same seconds, on each repeatable
# crash of a campaign. Usage: minimize.sh BIN_FOLDER CAMPAIGN [TARGET_PATTERN]
set -euo pipefail
bin=$(realpath "$1")
campaign=$(realpath "$2")
pattern=${3:-.}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

non_zero() { tr -d '\0' <"$1" | wc -c; }
field() { sed -n "s/^  \"$2\": \"\\(.*\\)\",\$/\\1/p" "$1/finding.json"; }

printf '%-19s %-8s %7s %7s %7s | %7s %7s %6s %7s | %9s %s\n' finding target bytes nonzero summed \
  bytes nonzero share seconds libFuzzer 'same bug'
for finding in "$campaign"/findings/crash-*; do
  target=$(field "$finding" target)
  [[ $target =~ $pattern ]] || continue
  start=$SECONDS
  "$bin/repro" minimize --target "$target" "$finding/original" -o ours >/dev/null 2>&1 || continue
  seconds=$((SECONDS - start > 0 ? SECONDS - start : 1))

  # Its time limit is for each step, so the whole is stopped from outside.
  rm -rf theirs && mkdir theirs && cp "$finding/original" theirs/original
  ASAN_OPTIONS=allocator_may_return_null=1:detect_leaks=0 timeout "$seconds" "$bin/${target}_fuzzer" \
    -minimize_crash=1 -max_total_time="$seconds" -artifact_prefix=theirs/ theirs/original \
    >/dev/null 2>&1 || true
  smallest=$(find theirs -type f \( -name original -o -name 'minimized-*' \) -printf '%s %p\n' |
    sort -n | sed -n '1s/^[0-9]* //p')
  "$bin/repro" run --json --target "$target" "$smallest" >replayed || true
  same=$(grep -qF "\"signature\":\"$(field "$finding" signature)\"" replayed && echo yes || echo no)

  summed=$(grep -qaE 'OHDR|BTHD' "$finding/original" && echo yes || echo no)
  before=$(non_zero "$finding/original")
  printf '%-19s %-8s %7d %7d %7s | %7d %7d %5d%% %7d | %9d %s\n' "${finding##*/}" "$target" \
    "$(wc -c <"$finding/original")" "$before" "$summed" "$(wc -c <ours)" "$(non_zero ours)" \
    $((100 * $(non_zero ours) / before)) "$seconds" "$(wc -c <"$smallest")" "$same"
done
