#!/usr/bin/env bash
# Builds the given CMake targets in the flavour that the environment names (LIBS, SANITIZER,
# ASSERTS, *_SRC). Prints that flavour's build folder; progress goes to standard error.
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
  folder=$1
  shift
  mkdir -p "$folder"
  exec 9>"$folder/build.lock"
  flock 9
  if [[ ! -e $folder/build.ninja && ! -e $folder/Makefile ]]; then
    rm -f "$folder/CMakeCache.txt"
    cmake -G Ninja -S "$checkout" -B "$folder" --log-level=WARNING "${options[@]}"
  fi
  cmake --build "$folder" --parallel "$(nproc)" --target "$@"
) >&2

"$checkout/scripts/install-packages.sh" build
if [[ $name == debian13-address ]]; then
  folder=$checkout/build
else
  # repro links no library under test, so every flavour takes a copy of the one that is built.
  LIBS='' SANITIZER='' ASSERTS='' HDF5_SRC='' NETCDF_SRC='' GRAPHBLAS_SRC='' \
    "$0" repro_programs >/dev/null
  options+=("-DSCIFUZZ_REPRO_FROM=$checkout/build/bin")
  folder=$checkout/build/flavours/$name
fi
build "$folder" repro_programs "$@"
echo "$folder"
