#!/usr/bin/env bash
# Builds a copy of the checkout with environment.yml's toolchain. There it runs a short campaign, and
# the tests that read what other tools print.
set -euo pipefail
cd "$(dirname "$0")/.."
tools=${XDG_CACHE_HOME:-$HOME/.cache}/scifuzz/toolchain
copy=$PWD/build/newest-toolchain

command -v micromamba >/dev/null ||
  { echo "The newest toolchain comes from conda-forge, and micromamba is missing." >&2 && exit 2; }
if ! cmp --silent environment.yml "$tools/environment.yml"; then
  rm -rf "$tools"
  # With RHEL 8's glibc, the newest compiler meets the oldest headers.
  CONDA_OVERRIDE_GLIBC=2.28 micromamba create --yes --quiet --prefix "$tools" --file environment.yml
  cp environment.yml "$tools"
fi
export PATH=$tools/bin:$PATH CONDA_PREFIX=$tools

mkdir -p "$copy"
find "$copy" -mindepth 1 -maxdepth 1 ! -name build -exec rm -rf {} +
git ls-files -z --cached --others --exclude-standard | tar --null --files-from=- --create |
  tar --directory="$copy" --extract
cd "$copy"

# Its output would disclose findings, and the log may be public.
make fuzz-netcdf TIME=20 >campaign.log 2> >(grep -v '^new' >&2)
grep -E 'with [1-9][0-9]* repeatable crash group' campaign.log

scripts/build.sh repro_tests scripts_tests fuzzers_planted >/dev/null
# The sanitizers, libFuzzer, the symbolizer, gdb, valgrind, git, CMake and ninja.
ctest --test-dir build --parallel "$(nproc)" --output-on-failure --no-tests=error \
  --tests-regex "^($(paste -sd'|' .ci/tests-of-other-tools.txt))"
