#!/usr/bin/env bash
# Builds the given CMake targets in the flavour that the environment names (LIBS, ENGINE,
# SANITIZER, ASSERTS, *_SRC). Prints its build folder; progress goes to standard error.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)

libs=${LIBS:-debian13}
sanitizer=${SANITIZER:-address}
name=$libs
paths=()
if [[ $libs == */* ]]; then
  libs=$(realpath -m -- "$libs")
  name=prefix
  paths+=("$libs")
fi
name+=-$sanitizer
options=("-DSCIFUZZ_LIBS=$libs" "-DSCIFUZZ_SANITIZER=$sanitizer")
case ${ENGINE:-libfuzzer} in
  libfuzzer) ;;
  afl) name+=-afl options+=(-DSCIFUZZ_ENGINE=afl) ;;
  *) echo "ENGINE must be libfuzzer or afl, not '$ENGINE'" >&2 && exit 2 ;;
esac
case ${ASSERTS:-0} in
  0 | off) ;;
  1 | on) name+=-asserts options+=(-DSCIFUZZ_ASSERTS=ON) ;;
  *) echo "ASSERTS must be 0 or 1, not '$ASSERTS'" >&2 && exit 2 ;;
esac
for variable in HDF5_SRC NETCDF_SRC GRAPHBLAS_SRC; do
  [[ -n ${!variable:-} ]] || continue
  tree=$(realpath -m -- "${!variable}")
  options+=("-DSCIFUZZ_$variable=$tree")
  paths+=("$variable=$tree")
done
((${#paths[@]} == 0)) || name+=-$(sha256sum <<<"${paths[*]}" | cut -c1-8)

# build FOLDER TARGET...
build() (
  destination=$1
  shift
  mkdir -p "$destination"
  exec 9>"$destination/build.lock"
  flock 9
  if [[ ! -e $destination/build.ninja && ! -e $destination/Makefile ]]; then
    rm -f "$destination/CMakeCache.txt"
    cmake -G Ninja -S "$checkout" -B "$destination" --log-level=WARNING "${options[@]}"
  fi
  cmake --build "$destination" --parallel "$(nproc)" --target "$@"
) >&2

# AFL++ logs comparisons in a second build, which needs no sanitizer.
build_comparison_loggers() {
  local goal loggers=()
  for goal in "$@"; do
    case ${goal#fuzzers_} in
      all) loggers+=(hdf5_fuzzer netcdf3_fuzzer netcdf4_fuzzer) ;;
      netcdf) loggers+=(netcdf3_fuzzer netcdf4_fuzzer) ;;
      hdf5 | netcdf3 | netcdf4) loggers+=("${goal#fuzzers_}_fuzzer") ;;
    esac
  done
  ((${#loggers[@]} > 0)) || return 0
  local options=("${options[@]}" -DSCIFUZZ_ENGINE=afl-cmplog -DSCIFUZZ_SANITIZER=none)
  build "$folder-cmplog" "${loggers[@]}"
}

"$checkout/scripts/install-packages.sh" build
if [[ $name == debian13-address ]]; then
  folder=$checkout/build
else
  # repro links no library under test, so every flavour takes a copy of the one that is built.
  LIBS='' ENGINE='' SANITIZER='' ASSERTS='' HDF5_SRC='' NETCDF_SRC='' GRAPHBLAS_SRC='' \
    "$0" repro_programs >/dev/null
  options+=("-DSCIFUZZ_REPRO_FROM=$checkout/build/bin")
  folder=$checkout/build/flavours/$name
fi
if [[ ${ENGINE:-} == afl ]]; then
  "$checkout/scripts/install-packages.sh" afl
  build_comparison_loggers "$@"
  options+=("-DSCIFUZZ_CMPLOG_FROM=$folder-cmplog/bin")
fi
build "$folder" repro_programs "$@"
echo "$folder"
