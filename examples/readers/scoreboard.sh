#!/usr/bin/env bash
# Scores the readers here, and writes a page for each format into the folder given. It installs the
# JavaScript ones with npm, and the Python ones with micromamba unless SCIFUZZ_PYTHON has them.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
repro=${REPRO:-$here/../../build/bin/repro}
out=$(realpath -m -- "${1:-scoreboard}")
repro=$(realpath -- "$(command -v "$repro")")
mkdir -p "$out/adapters"
cp "$here"/*.{py,mjs,json} "$out/adapters"
cd "$out/adapters"
npm install --silent --no-package-lock --ignore-scripts
if [[ -z ${SCIFUZZ_PYTHON:-} && ! -e python/bin/python ]]; then
  micromamba create --yes --quiet --prefix "$PWD/python" --channel conda-forge \
    python-suitesparse-graphblas h5py netcdf4 scipy
fi
PATH=$(dirname "${SCIFUZZ_PYTHON:-$PWD/python/bin/python}"):$PATH

# score FORMAT ADAPTER...
score() {
  local adapter readers=() status=0
  for adapter in "${@:2}"; do
    if [[ $adapter == *.py ]]; then
      readers+=(--reader "python3 conform_$adapter")
    else
      readers+=(--reader "node conform_$adapter")
    fi
  done
  "$repro" conform --format "$1" --persistent "${readers[@]}" --html "../$1.html" >"../$1.txt" ||
    status=$?
  ((status <= 1)) || exit "$status"
  echo "$out/$1.html"
  tail -n "$(($# - 1))" "../$1.txt"
}

score hdf5 h5py.py h5wasm.mjs jsfive.mjs
score netcdf3 netcdf4.py scipy.py netcdfjs.mjs
score netcdf4 netcdf4.py
score grb grb.py
