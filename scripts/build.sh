#!/usr/bin/env bash
# Builds the given CMake targets in the flavour that the environment names (LIBS, ENGINE,
# SANITIZER, ASSERTS, MORE_LIBRARIES, *_SRC). Prints its build folder; progress goes to standard
# error, and the reason for a failure last, or to the descriptor SCIFUZZ_REASON_TO.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)

# shellcheck source=scripts/search-paths.sh
source "$checkout/scripts/search-paths.sh"
exec 8>&"${SCIFUZZ_REASON_TO:-2}"
unset SCIFUZZ_REASON_TO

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
IFS=: read -ra more <<<"${MORE_LIBRARIES:-}"
if ((${#more[@]} > 0)); then
  mapfile -t more < <(realpath -m -- "${more[@]}")
  for library in "${more[@]}"; do
    [[ -e $library/library.cmake ]] ||
      { echo "MORE_LIBRARIES: $library has no library.cmake" >&2 && exit 2; }
  done
  options+=("-DSCIFUZZ_MORE_LIBRARIES=$(IFS=: && echo "${more[*]}")")
  paths+=("${more[@]}")
fi
trees=()
choices=(LIBS ENGINE SANITIZER ASSERTS MORE_LIBRARIES)
for library in "$checkout"/fuzzers/{*,*/*} "${more[@]}"; do
  [[ -e $library/source.cmake ]] || continue
  variable=${library##*/}
  variable=${variable^^}_SRC
  choices+=("$variable")
  [[ -n ${!variable:-} ]] || continue
  tree=$(realpath -m -- "${!variable}")
  options+=("-DSCIFUZZ_$variable=$tree")
  paths+=("$variable=$tree")
  trees+=("$variable=$tree")
done
((${#paths[@]} == 0)) || name+=-$(sha256sum <<<"${paths[*]}" | cut -c1-8)

# Takes ninja's lines about the steps that failed.
give_reason() {
  local tree library
  for tree in "${trees[@]}"; do
    library=${tree%%_SRC=*}
    [[ $1 != *"/build_${library,,} "* ]] || { echo "your tree does not build: $tree" && return; }
  done
  echo "scifuzz does not build with LIBS=$libs${trees[*]:+ ${trees[*]}}"
}

# build FOLDER TARGET...
build() (
  destination=$1
  shift
  mkdir -p "$destination"
  exec 9>"$destination/build.lock"
  # Some file systems have no locks.
  flock 9 2>/dev/null || true
  # With huge pages for its heap, clang needs less time.
  export GLIBC_TUNABLES=glibc.malloc.hugetlb=1${GLIBC_TUNABLES:+:$GLIBC_TUNABLES}
  failed_step=$destination/failed-step.txt
  : >"$failed_step"
  stop() { give_reason "$(<"$failed_step")" >&8 && exit 1; }
  if [[ ! -e $destination/build.ninja && ! -e $destination/Makefile ]]; then
    rm -f "$destination/CMakeCache.txt"
    cmake -G Ninja -S "$checkout" -B "$destination" --log-level=WARNING "${options[@]}" || stop
  fi
  if [[ ${SCIFUZZ_WERROR:-} ]] &&
    ! grep -qx "SCIFUZZ_WERROR:BOOL=$SCIFUZZ_WERROR" "$destination/CMakeCache.txt"; then
    cmake -B "$destination" -S "$checkout" --log-level=WARNING "-DSCIFUZZ_WERROR=$SCIFUZZ_WERROR"
  fi
  NINJA_STATUS='step [%f/%t] ' cmake --build "$destination" --parallel "$(nproc)" --target "$@" 2>&1 |
    "$checkout/scripts/build-progress.sh" "$failed_step" || stop
) >&2

# The default libraries' build with this sanitizer compiles what includes no library's header.
# build_shared SANITIZER TARGET... prints its folder.
build_shared() { env "${choices[@]/%/=}" SANITIZER="$1" "$0" "${@:2}"; }

# AFL++ logs comparisons in a second build, which needs no sanitizer.
build_comparison_loggers() {
  local goal harness loggers=()
  for goal in "$@"; do
    [[ $goal != all && $goal != fuzzers_* ]] || loggers+=("loggers_${goal#fuzzers_}")
  done
  ((${#loggers[@]} > 0)) || return 0
  harness=$(build_shared none harness)
  local options=("${options[@]}" -DSCIFUZZ_ENGINE=afl-cmplog -DSCIFUZZ_SANITIZER=none
    "-DSCIFUZZ_HARNESS_FROM=$harness/lib")
  build "$folder-cmplog" "${loggers[@]}"
}

"$checkout/scripts/install-packages.sh" build
[[ $sanitizer != valgrind ]] || "$checkout/scripts/install-packages.sh" valgrind
folder=$checkout/build/flavours/$name
if [[ $name == debian13-address ]]; then
  folder=$checkout/build
elif [[ $name == debian13-$sanitizer ]]; then
  build_shared address repro_programs >/dev/null
else
  harness=$(build_shared "$sanitizer" harness)
  options+=("-DSCIFUZZ_HARNESS_FROM=$harness/lib")
fi
# repro links no library under test, so every flavour takes a copy of the one that is built.
[[ $folder == "$checkout/build" ]] || options+=("-DSCIFUZZ_REPRO_FROM=$checkout/build/bin")
if [[ ${ENGINE:-} == afl ]]; then
  "$checkout/scripts/install-packages.sh" afl
  build_comparison_loggers "$@"
  options+=("-DSCIFUZZ_CMPLOG_FROM=$folder-cmplog/bin")
fi
build "$folder" repro_programs "$@"
echo "$folder"
