#!/usr/bin/env bash
# Checks one shipped fuzzer as OSS-Fuzz would. oss-fuzz-check.sh runs it in an empty /tmp, with
# FUZZING_ENGINE, SANITIZER and TIME set. Usage: oss-fuzz-check-target.sh FUZZER
set -euo pipefail
fuzzer=$1
name=${fuzzer##*/}
seconds=$TIME
limits=(-rss_limit_mb=2560 -timeout=25)
export ASAN_OPTIONS=detect_leaks=1:allocator_may_return_null=1:symbolize=0:abort_on_error=1
ASAN_OPTIONS+=:handle_abort=1:handle_sigill=1:detect_stack_use_after_return=1:quarantine_size_mb=10
export UBSAN_OPTIONS=halt_on_error=1:print_stacktrace=1:handle_abort=1:handle_sigill=1
export LLVM_PROFILE_FILE=/tmp/profile
touch log

fail() {
  tail -n 25 log >&2
  echo "$name: $1" >&2
  exit 1
}

[[ -x $fuzzer && -e $fuzzer.options ]] || fail "it or its options were not shipped"
options_for() { sed -n "/^\[$1\]/,/^$/s/ = /=/p" "$fuzzer.options"; }
ASAN_OPTIONS+=:$(options_for asan | paste -sd:)
readelf --dynamic "$fuzzer" | grep NEEDED | grep -vE '\[(lib(c|m|dl|pthread|rt|resolv)\.so|ld-linux)' &&
  fail "it needs a library beyond libc's own"
has_asan=$(nm "$fuzzer" | grep -c ' __asan_init$' || true)
[[ $has_asan == "$([[ $SANITIZER == address ]] && echo 1 || echo 0)" ]] ||
  fail "its runtime is not that of the sanitizer $SANITIZER"
clang=$(readelf --string-dump=.comment "$fuzzer" | sed -n 's/.*clang version \([0-9]*\).*/\1/p' | sort -n | tail -n 1)
((has_asan == 0 || clang >= 17)) || readelf --file-header "$fuzzer" | grep -q 'Type: *EXEC' ||
  fail "with clang $clang it must not be position independent, or some starts will crash"
unzip -q "${fuzzer}_seed_corpus.zip" -d seeds
seeds=(seeds/*)

if [[ $FUZZING_ENGINE == afl ]]; then
  "$fuzzer" "${seeds[@]}" >log 2>&1 || fail "a seed fails"
  [[ -e $fuzzer.dict ]] && dictionary=(-x "$fuzzer.dict")
  AFL_NO_UI=1 AFL_NO_AFFINITY=1 AFL_SKIP_CPUFREQ=1 AFL_FAST_CAL=1 \
    AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES=1 ASAN_OPTIONS=$ASAN_OPTIONS:detect_leaks=0 \
    afl-fuzz -i seeds -o afl -t 25000 -V "$seconds" "${dictionary[@]}" -- "$fuzzer" >log 2>&1 ||
    fail "it does not fuzz"
  reached=$(sed -n 's/^edges_found *: //p' afl/default/fuzzer_stats)
  ending="fuzzed"
else
  mapfile -t options < <(options_for libfuzzer | sed 's/^/-/')
  [[ -e $fuzzer.dict ]] && options+=("-dict=$fuzzer.dict")
  # This is all the fuzzing that OSS-Fuzz's build check does.
  "$fuzzer" "${limits[@]}" "${options[@]}" -seed=1337 -runs=4 >log 2>&1 || fail "it does not start"
  "$fuzzer" "${limits[@]}" "${options[@]}" "${seeds[@]}" >log 2>&1 || fail "a seed fails"
  if [[ $SANITIZER == coverage ]]; then
    reached=$(llvm-profdata-19 show --value-cutoff=1 profile |
      sed -n 's/^Number of functions with maximum count (>= 1): //p')
    ending="profiled"
  else
    mkdir found
    ending="fuzzed for $seconds s"
    # libFuzzer's crash handler can deadlock in a damaged heap, and then ignores -timeout.
    if ! timeout --signal=KILL $((seconds + 120)) "$fuzzer" "${limits[@]}" "${options[@]}" \
      -seed=1337 -max_total_time="$seconds" -print_final_stats=1 -artifact_prefix=found/ \
      seeds >log 2>&1; then
      # These libraries have such bugs that a few seconds find. Any other end wastes the service.
      # Without AddressSanitizer, it may be libc's allocator that notices an overflow.
      fault=$(sed -nE 's/^scifuzz: (wrong value).*/\1/p; s/^SUMMARY: \w+Sanitizer: ([A-Za-z-]+).*/\1/p
        s/^((free|[mr]e?alloc|munmap_chunk)\w*\(\):|double free or|corrupted) .*/heap damage/p' log |
        head -n 1)
      [[ $fault =~ ^(out-of-memory|allocation-size-too-big|ABRT)?$ ]] &&
        fail "it ends on neither a memory error nor a wrong value"
      [[ $(ls found) == crash-* ]] || fail "it ends on $fault, but saves no crashing input"
      [[ $fault != "wrong value" ]] || grep -q '^ASSERTION FAILED: wrong_value_' log ||
        fail "it ends on a wrong value that ClusterFuzz could not tell from another"
      "$fuzzer" "${limits[@]}" "${options[@]}" found/crash-* >again 2>&1 ||
        cp found/crash-* "repeatable/$name"
      ending="$fault after $(sed -n 's/^stat::number_of_executed_units: *//p' log) inputs"
    fi
    reached=$(sed -n 's/^#.*INITED cov: \([0-9]*\).*/\1/p' log)
  fi
fi
((${reached:-0} >= 20)) || fail "it is not instrumented"
printf '%-24s %3d seeds pass, %5d edges or functions reached, %s\n' "$name" "${#seeds[@]}" \
  "$reached" "$ending"
