#!/usr/bin/env bash
# Checks the format, clang-tidy's findings, and the shell and Python scripts. Takes the build folder.
set -euo pipefail
build=$(realpath "$1")
cd "$(dirname "$0")/.."

sources() { git ls-files -z --cached --others --exclude-standard -- "$@"; }

sources '*.cc' '*.h' '*.c' | xargs -0 clang-format --dry-run --Werror
sources '*.sh' '*.sbatch' .ci/run | xargs -0 shellcheck --external-sources
sources '*.py' | xargs -0 flake8 --max-line-length=100
sources '*.py' | xargs -0 mypy --strict --ignore-missing-imports --cache-dir="$build/mypy"
# Each file once, and without the precompiled headers, so that a missing include shows.
mkdir -p "$build/lint"
jq 'unique_by(.file)' "$build/compile_commands.json" |
  sed -E 's/-Xclang -include-pch -Xclang .*cmake_pch\.hxx(\\")?//' >"$build/lint/compile_commands.json"
export GLIBC_TUNABLES=glibc.malloc.hugetlb=1 # As in build.sh.
# This version passes over the system's headers, on which older ones spend most of their time.
# It finds deprecated calls within an older standard library, so those are left to the compilers.
# Parsing only the templates that are used saves a quarter of the time.
sources '*.cc' | xargs -0 -n 1 -P "$(nproc)" clang-tidy-22 -p "$build/lint" --quiet \
  --extra-arg=-Wno-deprecated-declarations \
  --extra-arg=-fdelayed-template-parsing --extra-arg=-Wno-delayed-template-parsing-in-cxx20 \
  --extra-arg="-idirafter$(clang -print-resource-dir)/include" \
  --extra-arg="-I$PWD/tests/planted/toy/source" 2>&1 |
  sed '/^[0-9]* warnings\? generated\.$/d'
echo "lint: no findings"
