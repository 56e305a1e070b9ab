#!/usr/bin/env bash
# Writes docs/rules.md from the tables in fuzzers/formats/*/rules.h.
set -euo pipefail
cd "$(dirname "$0")/.."
repro=$(scripts/build.sh repro_programs)/bin/repro
{
  cat <<'PAGE'
# The rules

[`repro validate`](validate.md) checks these. An id never changes. A rule that is marked *tolerated* is
broken by real writers, so a reader must cope with that. Where a source names a function or a header,
the library states the limit there. `scripts/list-rules.sh` writes this page.
PAGE
  # shellcheck disable=SC2016
  "$repro" validate --rules --json | jq -rs 'group_by(.format)[] |
    "\n## `\(.[0].format)`\n\n| Rule | Says | Source |\n|---|---|---|",
    (.[] | "| `\(.rule)` | \(.says)\(if .severity == "error" then "" else " (tolerated)" end) | \(.source) |")'
} >docs/rules.md
