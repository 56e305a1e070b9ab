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

# Builds the libraries and every target with OSS-Fuzz's compiler, flags and engine, into $OUT.
set -euo pipefail

# CMake takes CC, CXX, CFLAGS and CXXFLAGS from the environment. The sanitizer's name only selects
# the ignore lists, and a new warning of a new compiler must not stop the fuzzing.
cmake -G Ninja -S "$SRC/scifuzz" -B "$WORK/build" --log-level=WARNING \
  -DSCIFUZZ_ENGINE=external "-DSCIFUZZ_EXTERNAL_ENGINE=$LIB_FUZZING_ENGINE" \
  "-DSCIFUZZ_SANITIZER=$SANITIZER" -DSCIFUZZ_WERROR=OFF "-DSCIFUZZ_CACHE=$WORK/libraries" \
  "-DSCIFUZZ_HDF5_SRC=$SRC/hdf5" "-DSCIFUZZ_NETCDF_SRC=$SRC/netcdf-c" \
  "-DSCIFUZZ_GRAPHBLAS_SRC=$SRC/GraphBLAS" "-DSCIFUZZ_LAGRAPH_SRC=$SRC/LAGraph" \
  "-DSCIFUZZ_HDF4_SRC=$SRC/hdf4"
cmake --build "$WORK/build" --parallel "$(nproc)" --target oss_fuzz
cmake --install "$WORK/build" --prefix "$OUT"
