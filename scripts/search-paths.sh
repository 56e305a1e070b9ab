# shellcheck shell=bash
# Sourced. Lets CMake and the compiler find the same packages: conda tells only its compiler where
# they are, and some modules tell only CMake.

if toolchain=$(command -v "${CXX:-clang++}") && [[ -d ${toolchain%/bin/*}/conda-meta ]]; then
  export CMAKE_PREFIX_PATH=${CMAKE_PREFIX_PATH:+$CMAKE_PREFIX_PATH:}${toolchain%/bin/*}
fi
IFS=: read -ra prefixes <<<"${CMAKE_PREFIX_PATH:-}"
for prefix in "${prefixes[@]}"; do
  # Naming the system's own folder would change the order of its headers.
  [[ $prefix && $(realpath -m -- "$prefix") != /usr ]] || continue
  export C_INCLUDE_PATH=${C_INCLUDE_PATH:+$C_INCLUDE_PATH:}$prefix/include
  export CPLUS_INCLUDE_PATH=${CPLUS_INCLUDE_PATH:+$CPLUS_INCLUDE_PATH:}$prefix/include
  export LIBRARY_PATH=${LIBRARY_PATH:+$LIBRARY_PATH:}$prefix/lib:$prefix/lib64
done
