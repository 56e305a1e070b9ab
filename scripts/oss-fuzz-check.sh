#!/usr/bin/env bash
# Runs oss-fuzz/build.sh in an imitation of OSS-Fuzz's image, and checks each target that it ships.
# Usage: oss-fuzz-check.sh [ENGINE-SANITIZER...]
# A configuration that ends in :LIBRARY builds only that, as the library's own project would.
# With libfuzzer-address a target is fuzzed for ENDURANCE seconds, and otherwise for a few.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
root=$checkout/build/oss-fuzz
llvm=19
mapfile -t alone < <(grep '^[a-z]' "$checkout/oss-fuzz/existing-projects.txt")
(($# > 0)) || set -- libfuzzer-address libfuzzer-undefined libfuzzer-coverage afl-address \
  "${alone[@]/#/libfuzzer-address:}"

# The image has the development branches there. The pinned sources stand in for them.
fill_src() {
  local folder library name
  folder=$("$checkout/scripts/build.sh" libraries)
  mkdir -p "$SRC"
  ln -sfn "$checkout" "$SRC/scifuzz"
  # shellcheck disable=SC2016
  while IFS='=' read -r library name; do
    trees[$library]=$SRC/${name#*/}
    ln -sfn "$(jq -r --arg name "$library" '.libraries[] | select(.name == $name).source' \
      "$folder/bin/manifest.json")" "${trees[$library]}"
  done < <(grep -oP '"\K\w+=\$SRC/[^"]+' "$checkout/oss-fuzz/build.sh")
}

# Debian's libFuzzer needs libstdc++, and the targets use libc++. So it gets a private copy.
self_contained_libfuzzer() {
  local engine=$root/libfuzzer.o
  ld -r --force-group-allocation -o "$engine" --whole-archive \
    "$("clang-$llvm" -print-resource-dir)/lib/linux/libclang_rt.fuzzer-$(uname -m).a" \
    --no-whole-archive "$(g++ -print-file-name=libstdc++.a)"
  objcopy --wildcard --localize-symbol='_Z*' --localize-symbol='__cxa_*' \
    --localize-symbol='__gxx_*' --localize-symbol='DW.ref.*' --localize-symbol=__dynamic_cast \
    "$engine"
  echo "$engine"
}

export_environment() {
  local flags="-O1 -fno-omit-frame-pointer -gline-tables-only"
  local checks=array-bounds,bool,builtin,enum,function,integer-divide-by-zero,null,object-size
  checks+=,return,returns-nonnull-attribute,shift,signed-integer-overflow,unreachable,vla-bound,vptr
  flags+=" -DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION"
  export CC=clang-$llvm CXX=clang++-$llvm FUZZING_ENGINE=${1%-*} SANITIZER=${1#*-}
  export TIME=5
  [[ $1 != libfuzzer-address ]] || TIME=${ENDURANCE:-300}
  export WORK=$root/$1/work OUT=$root/$1/out LIB_FUZZING_ENGINE=$libfuzzer
  case $1 in
    *-address) flags+=" -fsanitize=address -fsanitize-address-use-after-scope" ;;&
    libfuzzer-undefined) flags+=" -fsanitize=$checks -fno-sanitize-recover=$checks" ;&
    libfuzzer-address) flags+=" -fsanitize=fuzzer-no-link" ;;
    libfuzzer-coverage) flags+=" -fprofile-instr-generate -fcoverage-mapping" ;;
    afl-address)
      # Debian's AFL++ has plugins for an older clang, so it uses clang's own instrumentation.
      export AFL_CC=$CC AFL_CXX=$CXX AFL_LLVM_INSTRUMENT=LLVMNATIVE AFL_QUIET=1
      CC=afl-clang-fast CXX=afl-clang-fast++ LIB_FUZZING_ENGINE=/usr/lib/afl/libAFLDriver.a
      ;;
    *) echo "there is no configuration '$1'" >&2 && exit 2 ;;
  esac
  export CFLAGS=$flags CXXFLAGS="$flags -stdlib=libc++"
}

# The runtime of one sanitizer holds the handlers of another, so the code that calls them is asked.
check_one_sanitizer() {
  local called wanted
  called=$(find "$WORK/scifuzz" -name '*.a' -exec nm --undefined-only {} + 2>/dev/null |
    sed -nE 's/.* __(asan|msan|tsan|ubsan)_(report|warning|read|handle_[^n]).*/\1/p' | sort -u)
  case $SANITIZER in address) wanted=asan ;; undefined) wanted=ubsan ;; *) wanted= ;; esac
  [[ $called == "$wanted" ]] || { echo "the code calls '$called', not '$wanted'" >&2 && exit 1; }
}

# A library's folder can say what its development branch needs beyond the pinned source.
check_development_needs() {
  local needs library
  for needs in "$checkout"/fuzzers/*/development_needs; do
    library=$(basename "$(dirname "$needs")")
    # What a library builds on is the pinned release there.
    [[ -z $only || $only == "$library" ]] || continue
    cmake --fresh --log-level=WARNING -S "$needs" -B "$WORK/needs" >/dev/null \
      "-DCMAKE_PROJECT_INCLUDE=$(sed -n 's/^set(PREFIX \[==\[\(.*\)\]==\])$/\1/p' \
        "$WORK/scifuzz/$library-recipe.cmake").build/project.cmake"
  done
}

# The coverage job opens every source that a target records.
check_recorded_sources() {
  local fuzzer source
  echo | "llvm-profdata-$llvm" merge - -o "$WORK/empty.profdata"
  for fuzzer in "$OUT"/*_fuzzer; do
    "llvm-cov-$llvm" export --summary-only -instr-profile "$WORK/empty.profdata" "$fuzzer" |
      jq -r '.data[].files[].filename' | while read -r source; do
      [[ -f $source ]] || { echo "$fuzzer records $source, which is no file" >&2 && exit 1; }
    done
  done
}

# $OUT is moved, the checkout is hidden, and only /tmp can be written.
check_targets() {
  rm -rf "$WORK/found"
  mkdir "$WORK/found"
  cat "$WORK"/scifuzz/shipped/*.txt | sort >"$WORK/expected"
  [[ -z $only ]] || sort "$WORK/scifuzz/shipped/$only.txt" >"$WORK/expected"
  find "$OUT" -name '*_fuzzer' -printf '%f\n' | sort | diff "$WORK/expected" - >&2
  xargs -a "$WORK/expected" -I {} -P "$(nproc)" bwrap --ro-bind / / --dev /dev --proc /proc \
    --tmpfs "$checkout" --remount-ro "$checkout" --tmpfs /tmp --chdir /tmp --ro-bind "$OUT" /mnt \
    --bind "$WORK/found" /tmp/repeatable \
    --ro-bind "$checkout/scripts/oss-fuzz-check-target.sh" /tmp/check /tmp/check /mnt/{}
}

# A maintainer gets such an input from the service, and replays it as docs/continuous.md says.
check_replays() {
  local input
  [[ $SANITIZER == address ]] || return 0
  for input in "$WORK"/found/*_fuzzer; do
    [[ -e $input ]] || continue
    env -u CC -u CXX -u CFLAGS -u CXXFLAGS -u SANITIZER "$checkout/build/bin/repro" run --json \
      --target "${input##*/}" "$input" >"$input.json" || true
    jq -e '.verdict | IN("crash", "wrong-value")' "$input.json" >/dev/null ||
      { echo "$input crashes there, and not in repro" >&2 && exit 1; }
  done
}

"$checkout/scripts/install-packages.sh" build afl oss-fuzz
"$checkout/scripts/oss-fuzz-check-files.sh" "$checkout"
export SRC=$root/src
declare -A trees
fill_src
libfuzzer=$(self_contained_libfuzzer)
for configuration in "$@"; do
  (
    IFS=: read -r engine_and_sanitizer only <<<"$configuration"
    export_environment "$engine_and_sanitizer"
    [[ -z $only ]] || TIME=5
    echo "== $configuration" >&2
    rm -rf "$OUT" "$WORK/scifuzz/shipped"
    mkdir -p "$OUT" "$WORK"
    if ! "$checkout/oss-fuzz/build.sh" ${only:+"$only=${trees[$only]}"} >"$WORK/build.log" 2>&1 ||
      [[ -e $OUT/scifuzz-failures.txt ]]; then
      tail -n 30 "$WORK/build.log" >&2
      echo "The whole log is $WORK/build.log" >&2
      exit 1
    fi
    check_development_needs
    check_one_sanitizer
    [[ $SANITIZER != coverage ]] || check_recorded_sources
    check_targets
    check_replays
  )
done
echo "oss-fuzz-check: every target passed in $*"
