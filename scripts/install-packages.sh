#!/usr/bin/env bash
# Looks for the tools and headers that each purpose given needs, as packages.txt lists them. With
# root and apt it installs what is lacking. Otherwise it says how to get that, and exits with 2.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
purposes=" $* "
compiler=${CXX:-clang++}
# shellcheck source=scripts/search-paths.sh
source "$checkout/scripts/search-paths.sh"

# Prints the lines of the tables that are for these purposes.
needs() {
  local debian purpose rest
  cat "$checkout"/{scripts,fuzzers/*}/packages.txt | while read -r debian purpose rest; do
    [[ $debian != [a-z]* || $purposes != *" ${purpose%\?} "* ]] || echo "$debian $purpose $rest"
  done
}

# One run of the compiler answers for all of them.
headers_found() {
  needs | sed -nE 's/.* <(.+)>.*/#if __has_include(<\1>)\n"<\1>"\n#endif/p' |
    "$compiler" -E -P -x c++ - 2>/dev/null || true
}

# A compiler may be named otherwise, and keep its tools beside it.
program_for() {
  [[ $1 != clang++ ]] || set -- "$compiler"
  command -v "$1" || { [[ $1 == ld.lld || $1 == llvm-* ]] &&
    command -v "$("$compiler" "-print-prog-name=$1" 2>/dev/null)"; }
}

version_of() { "$1" --version | sed -nE '1s/.*version ([0-9]+\.[0-9]+).*/\1/p'; }

# Prints nothing where the sign shows, and else what is wrong.
lack_of() {
  local program archive version
  case $1 in
    /*) [[ -e $1 ]] || echo "$1" ;;
    \<*) [[ $headers == *"$1"* ]] || echo "$1" ;;
    libFuzzer)
      archive=$("$compiler" -fsanitize=fuzzer -### -x c++ /dev/null 2>&1 |
        grep -om1 '/[^"]*libclang_rt\.fuzzer[^"]*' | head -n 1) || true
      [[ -e $archive ]] || echo "clang's libFuzzer"
      ;;
    *)
      program=$(program_for "${1%>=*}") || { echo "${1%>=*}" && return; }
      [[ $1 == *'>='* ]] || return 0
      version=$(version_of "$program")
      printf '%s\n' "${1#*>=}" "$version" | sort --version-sort --check=quiet ||
        echo "${1%>=*} ${1#*>=} (this is ${version:-another program})"
      ;;
  esac
}

# Fills `lacking`, and the lists of the packages that would help.
survey() {
  local debian purpose sign fedora conda lack
  headers=$(headers_found)
  lacking=() for_apt=() for_dnf=() for_conda=() also_for_apt=() is_too_old=
  while read -r debian purpose sign fedora conda; do
    lack=$(lack_of "$sign")
    if [[ -z $lack || " ${for_apt[*]} " == *" $debian "* ]]; then
      continue
    elif [[ $purpose == *\? ]]; then
      also_for_apt+=("$debian")
      continue
    fi
    [[ $lack != *"(this is"* ]] || is_too_old=1
    lacking+=("$lack") for_apt+=("$debian") for_dnf+=("${fedora:--}") for_conda+=("${conda:--}")
  done < <(needs)
}

uses_conda() { [[ $(command -v "$compiler") == "${CONDA_PREFIX:-//}"/* ]]; }

# With a toolchain from conda, the system's packages would not be the ones that it uses.
may_use_apt() {
  command -v apt-get >/dev/null && ! uses_conda && [[ -z $is_too_old ]] &&
    { ((EUID == 0)) || sudo --non-interactive true 2>/dev/null; }
}

install_with_apt() {
  local as_root=() package known=()
  ((EUID == 0)) || as_root=(sudo)
  # One broken third-party source fails the update, and need not stop the install.
  "${as_root[@]}" apt-get update -qq >&2 || true
  for package in "$@"; do
    [[ $(apt-cache policy "^${package//+/\\+}$") != *"Candidate: "[0-9]* ]] || known+=("$package")
  done
  ((${#known[@]} > 0)) || return 0
  echo "Installing ${known[*]}" >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "${known[@]}" >/dev/null
}

has_all() { [[ " $* " != *" - "* ]]; }

advise() {
  local list
  printf -v list '%s, ' "${lacking[@]}"
  echo "scifuzz lacks ${list%, }."
  if uses_conda; then
    ! has_all "${for_conda[@]}" || echo "Run: conda install -c conda-forge ${for_conda[*]}"
    has_all "${for_conda[@]}" || echo "conda-forge does not have all of that. Debian has: ${for_apt[*]}"
    return
  fi
  if [[ $is_too_old || $has_tried_apt ]]; then
    echo "This system's own packages will not do."
  elif command -v apt-get >/dev/null; then
    echo "With root:"
    echo "  sudo sh -c 'apt-get update && apt-get install ${for_apt[*]}'"
  elif command -v dnf >/dev/null && has_all "${for_dnf[@]}"; then
    echo "With root (RHEL has some of them in EPEL and CRB):"
    echo "  sudo dnf install ${for_dnf[*]}"
  fi
  if has_all "${for_conda[@]}"; then
    echo "Without root, from conda-forge (mamba and micromamba work too):"
    printf '  conda env create -f %q && conda activate scifuzz\n' "$checkout/environment.yml"
  else
    echo "Debian 12 and 13 have: ${for_apt[*]}"
  fi
}

has_tried_apt=
survey
# What is only nice to have is worth no call of apt by itself, except before the tests.
if { ((${#lacking[@]} > 0)) || [[ $purposes == *" test "* && ${also_for_apt[*]} ]]; } &&
  may_use_apt; then
  install_with_apt "${for_apt[@]}" "${also_for_apt[@]}"
  has_tried_apt=1
  survey
fi
((${#lacking[@]} == 0)) || { advise >&2 && exit 2; }
