#!/usr/bin/env bash
# Builds the libraries and every target with OSS-Fuzz's compiler, flags and engine, into $OUT.
set -euo pipefail

# CMake takes CC, CXX, CFLAGS and CXXFLAGS from the environment. The sanitizer's name only selects
# the ignore lists, and a new warning of a new compiler must not stop the fuzzing.
cmake -G Ninja -S "$SRC/scifuzz" -B "$WORK/build" --log-level=WARNING \
  -DSCIFUZZ_ENGINE=external "-DSCIFUZZ_EXTERNAL_ENGINE=$LIB_FUZZING_ENGINE" \
  "-DSCIFUZZ_SANITIZER=$SANITIZER" -DSCIFUZZ_WERROR=OFF "-DSCIFUZZ_CACHE=$WORK/libraries" \
  "-DSCIFUZZ_HDF5_SRC=$SRC/hdf5" "-DSCIFUZZ_NETCDF_SRC=$SRC/netcdf-c" \
  "-DSCIFUZZ_GRAPHBLAS_SRC=$SRC/GraphBLAS"
cmake --build "$WORK/build" --parallel "$(nproc)" --target oss_fuzz
cmake --install "$WORK/build" --prefix "$OUT"
