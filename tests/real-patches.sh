#!/usr/bin/env bash
# Tries `verify` on patched copies of the real netCDF-C and HDF5. It builds both again, which takes
# too long for `make test`.
set -euo pipefail
cd "$(dirname "$0")/.."
bin=$(scripts/build.sh repro_programs)/bin
work=$PWD/build/real-patches
mkdir -p "$work"

# expect STATE LIBRARY CASE FILE LINE CODE: puts CODE before that line of the stock source.
expect() {
  local state=$1 library=$2 case=$3 file=$4 line=$5 code=$6 stock row
  stock=$(jq -r --arg name "$library" '.libraries[] | select(.name == $name).source' \
    "$bin/manifest.json")
  [[ -d $work/$library ]] || cp -a "$stock" "$work/$library"
  grep -qF "$line" "$stock/$file"
  awk -v line="$line" -v code="$code" 'index($0, line) { print code } 1' "$stock/$file" \
    >"$work/$library/$file"
  SECONDS=0
  row=$("$bin/repro" verify "$case" "--$library-src" "$work/$library" --out "$work/evidence" \
    --json) || true
  echo "$library, '$code', $SECONDS s: $(jq -r '.state + ": " + .detail' <<<"$row")"
  [[ $(jq -r .state <<<"$row") == "$state" ]] || { echo "It should be $state." >&2 && exit 1; }
}

netcdf() {
  expect "$1" netcdf netcdf3-crash-NC3_inq_dim libsrc/v1hpg.c 'ncstrp = new_NC_string(nchars' "$2"
}
netcdf still-failing ''
netcdf breaks-valid-files 'if (nchars > 8) return NC_EMAXNAME;'
netcdf incomplete 'if (nchars > 257) return NC_EMAXNAME;'
netcdf incomplete 'for (volatile int on = nchars > NC_MAX_NAME; on;) {}'
netcdf fixed 'if (nchars > NC_MAX_NAME) return NC_EMAXNAME;'

# The same case for HDF5's own target, so that netCDF-C need not be built on this tree.
hang=repro/cases/netcdf4-timeout-H5HG__cache_heap_deserialize
mkdir -p "$work/hang"
cp "$hang/input" "$work/hang"
jq '.target = "hdf5"' "$hang/case.json" >"$work/hang/case.json"
hdf5() {
  expect "$1" hdf5 "$work/hang" src/H5HGcache.c 'p = begin + need;' \
    "if ($2) HGOTO_ERROR(H5E_HEAP, H5E_BADVALUE, NULL, \"bad size\");"
}
hdf5 still-failing 0
hdf5 breaks-valid-files 'need < 64'
hdf5 fixed 'need == 0'
