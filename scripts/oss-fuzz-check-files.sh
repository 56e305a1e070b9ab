#!/usr/bin/env bash
# Holds the files for OSS-Fuzz and ClusterFuzzLite to what those services ask before they build.
# Usage: oss-fuzz-check-files.sh CHECKOUT
set -euo pipefail
cd "$1"
status=0
fail() { echo "$1" >&2 && status=1; }

licence=http://www.apache.org/licenses/LICENSE-2.0
for file in oss-fuzz/Dockerfile oss-fuzz/build.sh; do
  grep -qF "$licence" "$file" || fail "$file lacks the licence header of OSS-Fuzz's repository"
done
! grep -rlF "$licence" .clusterfuzzlite || fail "only files for OSS-Fuzz's repository take its header"

image() { sed -n 's|^FROM gcr.io/oss-fuzz-base/base-builder:||p' "$1/Dockerfile"; }
version=$(sed -n 's/^base_os_version: //p' oss-fuzz/project.yaml)
[[ $(image oss-fuzz) == "${version:-latest}" ]] ||
  fail "oss-fuzz/Dockerfile does not name the image that project.yaml does"
[[ $(image .clusterfuzzlite) == v1 ]] || fail ".clusterfuzzlite/Dockerfile does not pin the image v1"
grep -qE '^primary_contact: .*@.*\.' oss-fuzz/project.yaml || fail "the contact is no address"

mapfile -t trees < <(grep -oP '"\w+=.SRC/\K[^"]+' oss-fuzz/build.sh)
for dockerfile in oss-fuzz/Dockerfile .clusterfuzzlite/Dockerfile; do
  ! grep -qE 'clone.* (-b|--branch)\b' "$dockerfile" ||
    fail "$dockerfile names a branch, and only the default one is sure to exist"
  for tree in "${trees[@]}"; do
    grep -q "clone .*/$tree\.git" "$dockerfile" || fail "$dockerfile does not clone $tree"
  done
done

workflow=.github/workflows/fuzz.yml
grep -q 'upload-build:' "$workflow" || fail "$workflow uploads no build, so every crash would be new"
! grep -qE 'mode:.*batch' "$workflow" || fail "$workflow has a run that ends at its first crash"
exit "$status"
