#!/usr/bin/env bash
# Copyright 2026 Google LLC
#
# Licensed under the Apache License, Version 2.0 (the "License");
# you may not use this file except in compliance with the License.
# You may obtain a copy of the License at
#
#      http://www.apache.org/licenses/LICENSE-2.0
#
# Unless required by applicable law or agreed to in writing, software
# distributed under the License is distributed on an "AS IS" BASIS,
# WITHOUT WARRANTIES OR CONDITIONS OF ANY KIND, either express or implied.
# See the License for the specific language governing permissions and
# limitations under the License.
#
################################################################################

# Builds libraries and their targets with OSS-Fuzz's compiler, flags and engine, into $OUT.
#
#   build.sh                                    every library, from its checkout in $SRC
#   build.sh NAME=CHECKOUT [NEEDED=CHECKOUT]    one library's targets. What it builds on is the
#                                               pinned release, unless that is given too
#
# OSS-Fuzz drops all targets of a build that fails. So the exit status is 0 while any library builds,
# and $OUT/scifuzz-failures.txt names the others.
set -euo pipefail
checkout=$SRC/scifuzz
build=$WORK/scifuzz

if (($# > 0)); then
  libraries=("${1%%=*}")
else
  set -- "hdf5=$SRC/hdf5" "netcdf=$SRC/netcdf-c" "graphblas=$SRC/GraphBLAS" \
    "lagraph=$SRC/LAGraph" "hdf4=$SRC/hdf4" "cfitsio=$SRC/cfitsio"
  mapfile -t libraries < <(dirname "$checkout"/fuzzers/*/library.cmake | sed 's|.*/||')
fi

# CMake takes CC, CXX, CFLAGS and CXXFLAGS from the environment. The sanitizer's name only selects
# the ignore lists.
options=(-DSCIFUZZ_ENGINE=external "-DSCIFUZZ_EXTERNAL_ENGINE=$LIB_FUZZING_ENGINE"
  "-DSCIFUZZ_SANITIZER=$SANITIZER" "-DSCIFUZZ_CACHE=$WORK/libraries" '-USCIFUZZ_*_SRC')
for tree in "$@"; do
  name=${tree%%=*}
  [[ $tree == *=?* && -e $checkout/fuzzers/$name/source.cmake ]] ||
    { echo "'$tree' is not NAME=CHECKOUT with the name of a library in fuzzers/" >&2 && exit 2; }
  options+=("-DSCIFUZZ_${name^^}_SRC=$(realpath -ms -- "${tree#*=}")")
done

# One folder serves them all, so that the code they share is compiled once.
build_library() {
  cmake -G Ninja -S "$checkout" -B "$build" --log-level=WARNING "${options[@]}" \
    "-DSCIFUZZ_ONLY_LIBRARIES=$1" &&
    cmake --build "$build" --parallel "$(nproc)" --target "oss_fuzz_$1" &&
    cmake --install "$build" --prefix "$OUT" --component "$1"
}

failed=()
for library in "${libraries[@]}"; do
  build_library "$library" || failed+=("$library")
done
rm -f "$OUT/scifuzz-failures.txt"
((${#failed[@]} > 0)) || exit 0
printf 'ERROR: scifuzz: %s did not build, and its targets are missing\n' "${failed[@]}" |
  tee "$OUT/scifuzz-failures.txt" >&2
((${#failed[@]} < ${#libraries[@]}))
