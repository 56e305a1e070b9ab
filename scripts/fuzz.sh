#!/usr/bin/env bash
# Runs `repro fuzz` in the flavour that the environment names, as build.sh reads it.
# Usage: fuzz.sh FAMILY [FLAG...]
set -euo pipefail
build=$(dirname "$0")/build.sh

if [[ ${LIBS:-} != *[/,]* && ${SANITIZER:-} != valgrind ]]; then
  folder=$("$build" "fuzzers_$1")
  exec "$folder/bin/repro" fuzz "$@"
fi

# Such a campaign needs several flavours, and repro builds them.
flags=(--libs "${LIBS:-debian13}" --sanitizer "${SANITIZER:-address}" --engine "${ENGINE:-libfuzzer}")
[[ -z ${EXPLORER:-} ]] || flags+=(--explorer "$EXPLORER")
case ${ASSERTS:-0} in
  0 | off) ;;
  1 | on) flags+=(--asserts) ;;
  *) echo "ASSERTS must be 0 or 1, not '$ASSERTS'" >&2 && exit 2 ;;
esac
unset LIBS SANITIZER ENGINE ASSERTS
IFS=: read -ra more <<<"${MORE_LIBRARIES:-}"
for library in "$(dirname "$0")"/../fuzzers/* "${more[@]}"; do
  [[ -e $library/source.cmake ]] || continue
  name=$(basename "$library")
  variable=${name^^}_SRC
  [[ -z ${!variable:-} ]] || flags+=("--$name-src" "${!variable}")
  unset "$variable"
done
folder=$("$build" repro_programs)
exec "$folder/bin/repro" fuzz "$@" "${flags[@]}"
