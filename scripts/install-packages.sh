#!/usr/bin/env bash
# Installs the Debian packages that are missing for each purpose given.
set -euo pipefail

declare -A packages=(
  [build]="clang libclang-rt-dev lld llvm cmake make ninja-build git debian-archive-keyring
    zlib1g-dev libcli11-dev libfmt-dev nlohmann-json3-dev libsqlite3-dev libgtest-dev libgmock-dev
    $(cat "$(dirname "$0")"/../fuzzers/*/packages.txt)"
  [afl]="afl++"
  [valgrind]="valgrind"
  [oss-fuzz]="clang-19 lld-19 llvm-19 libclang-rt-19-dev libc++-19-dev libc++abi-19-dev g++ jq
    unzip bubblewrap"
  [bench]="jq gnuplot-nox"
  [coverage]="jq"
  [package]="dpkg-dev file"
  [test]="gdb afl++ valgrind pkg-config"
  [lint]="clang-format clang-tidy-22 jq shellcheck flake8 mypy"
)

# Elsewhere CMake names what it lacks.
command -v dpkg-query >/dev/null || exit 0

installed=$(dpkg-query --show --showformat='${db:Status-Status} ${Package}\n')
missing=()
for purpose in "$@"; do
  for package in ${packages[$purpose]}; do
    grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
  done
done
((${#missing[@]} > 0)) || exit 0

as_root=()
if ((EUID != 0)); then
  as_root=(sudo)
  if ! sudo --non-interactive true 2>/dev/null; then
    echo "Packages are missing. Install them, and run this again:" >&2
    echo "  sudo sh -c 'apt-get update && apt-get install ${missing[*]}'" >&2
    exit 2
  fi
fi
echo "Installing ${missing[*]}" >&2
# One broken third-party source fails the update, and need not stop the install.
"${as_root[@]}" apt-get update -qq >&2 || true
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
  apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
