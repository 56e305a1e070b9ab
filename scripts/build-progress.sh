#!/usr/bin/env bash
# Passes ninja's output on, without the steps that run each time only to look for changes. So a
# build with nothing to do prints nothing, and no other is silent for long. Its status lines must
# start with `step `. Exits with 1 after a failed step, and adds its name to the file given.
set -euo pipefail
pause=5
routine='^step \S+ (Re-checking globbed|Checking the cached|Copying repro)|^ninja: no work'
shown=$SECONDS
status=0
pending=
latest=
erase=

show_status() {
  if [[ -t 1 ]]; then
    printf '\r\033[K%.79s' "$1"
    erase=$'\r\033[K'
  elif ((SECONDS - shown >= pause)); then
    echo "$1"
  else
    return 0
  fi
  shown=$SECONDS
}

while IFS= read -r -t "$pause" line || (($? > 128 && (timed_out = 1))); do
  # A read that times out keeps what it has of a line.
  pending+=$line
  if ((${timed_out:-0})); then
    timed_out=0
    [[ -z $latest ]] || show_status "still building, after $SECONDS s"
    continue
  fi
  line=$pending pending=
  if [[ $line =~ $routine ]]; then
    continue
  elif [[ $line == "step "* ]]; then
    latest=${line#step }
    show_status "$latest"
    continue
  elif [[ $line == FAILED:* ]]; then
    echo "$line" >>"$1"
    status=1
  fi
  echo "$erase$line"
  latest=$line erase='' shown=$SECONDS
done
printf %s "$erase"
exit "$status"
