#!/usr/bin/env bash
# Writes STEM.cc, with a wrapper for each function of a library that a target calls, and STEM.txt,
# with the linker's options that put them in its way. See fuzzers/record/.
# Usage: wrap-calls.sh STEM COMPILER NM 'HEADER...'... -- LIBRARY-FLAG... -- OBJECT...
# Each library has one word of headers, and comes after those that it builds on.
set -euo pipefail
stem=$1 compiler=$2 nm=$3
shift 3
libraries=() includes=()
while [[ $1 != -- ]]; do libraries+=("$1") && shift; done
shift
: >"$stem.defined"
for ((;;)); do
  flag=$1 && shift
  case $flag in
    --) break ;;
    -I*) includes+=("$flag") ;;
    /*.a) "$nm" --defined-only --extern-only "$flag" >>"$stem.defined" 2>/dev/null ;;
    /*) "$nm" --defined-only --dynamic "$flag" >>"$stem.defined" ;;
  esac
done
"$nm" --undefined-only "$@" | awk 'FILENAME != "-" { sub(/@.*/, ""); defined[$NF]; next }
  NF > 1 && $NF in defined { print "used", $NF }' "$stem.defined" - >"$stem.used"

describe() {
  local headers lines
  for headers in "${libraries[@]}"; do
    read -ra headers <<<"$headers"
    lines=$(printf '#include <%s>\n' "${headers[@]}")
    echo "headers ${headers[*]}"
    "$compiler" -x c -w "${includes[@]}" -E -dM - <<<"$lines"
    "$compiler" -x c -w "${includes[@]}" -fsyntax-only -Xclang -ast-print - <<<"$lines"
  done
}

describe | awk -v options="$stem.txt" '
  BEGIN { print "#include \"record/wrappers.h\""; printf "" >options }
  $1 == "used" { used[$2]; next }
  $1 == "headers" {
    headers = ""
    for (field = 2; field <= NF; ++field) {
      print "extern \"C\" {\n#include <" $field ">\n}"
      headers = headers "#include <" $field ">\\n"
    }
    next
  }
  # A macro may give a function a longer name, or a variable its public one.
  $1 == "#define" {
    symbol = $NF
    if (NF == 4 && sub(/\)$/, "", symbol) || NF == 3 && length($2) > length(symbol))
      if ($2 !~ /\(/ && (!(symbol in alias) || $2 < alias[symbol])) alias[symbol] = $2
    next
  }
  /^[^ }]/ && /;$/ && !/^typedef/ && !/\.\.\./ {
    gsub(/__attribute__\(\([^()]*(\([^()]*\))?\)\)/, "")
    symbol = $0
    sub(/ *[(;].*/, "", symbol)
    sub(/.*[ *]/, "", symbol)
    if (!(symbol in used)) next
    delete used[symbol]
    if (!/\(/) {
      printf "SCIFUZZ_CONSTANT(%s, \"%s\")\n", symbol, symbol in alias ? alias[symbol] : symbol
    } else {
      printf "SCIFUZZ_WRAP(%s, \"%s\", \"%s\", \"%s\")\n", symbol, headers, $0, alias[symbol]
      print "--wrap=" symbol >options
    }
  }' "$stem.used" - >"$stem.cc"
rm "$stem.defined" "$stem.used"
