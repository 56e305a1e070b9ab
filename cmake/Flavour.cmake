# A flavour is one choice of libraries, sanitizer and assertions. Each has its own build folder.

set(SCIFUZZ_LIBS debian13 CACHE STRING "A library set, or the prefix of installed libraries")
set(SCIFUZZ_SANITIZER address CACHE STRING "address or undefined")
option(SCIFUZZ_ASSERTS "Keep the libraries' own assertions" OFF)
set(SCIFUZZ_HDF5_SRC "" CACHE PATH "Build this HDF5 tree instead of the set's")
set(SCIFUZZ_NETCDF_SRC "" CACHE PATH "Build this netCDF-C tree instead of the set's")
set(SCIFUZZ_GRAPHBLAS_SRC "" CACHE PATH "Build this GraphBLAS or SuiteSparse tree instead")

if(NOT "$ENV{SCIFUZZ_CACHE}" STREQUAL "")
  set(default_cache "$ENV{SCIFUZZ_CACHE}")
elseif(NOT "$ENV{XDG_CACHE_HOME}" STREQUAL "")
  set(default_cache "$ENV{XDG_CACHE_HOME}/scifuzz")
else()
  set(default_cache "$ENV{HOME}/.cache/scifuzz")
endif()
get_filename_component(default_cache "${default_cache}" ABSOLUTE BASE_DIR "${PROJECT_SOURCE_DIR}")
set(SCIFUZZ_CACHE "${default_cache}" CACHE PATH "Where library sources and builds are kept")

if(SCIFUZZ_SANITIZER STREQUAL "address")
  set(SCIFUZZ_SANITIZER_FLAGS -fsanitize=address)
elseif(SCIFUZZ_SANITIZER STREQUAL "undefined")
  # OSS-Fuzz's checks, so that a finding here is one there. halt_on_error makes them fatal.
  string(JOIN "," checks array-bounds bool builtin enum function integer-divide-by-zero null
    object-size return returns-nonnull-attribute shift signed-integer-overflow unreachable
    vla-bound vptr)
  set(SCIFUZZ_SANITIZER_FLAGS -fsanitize=${checks})
else()
  message(FATAL_ERROR "SANITIZER must be address or undefined, not '${SCIFUZZ_SANITIZER}'")
endif()

set(SCIFUZZ_CODE_FLAGS -O2 -gline-tables-only -fno-omit-frame-pointer -fno-optimize-sibling-calls)
set(SCIFUZZ_COVERAGE_FLAGS -fsanitize=fuzzer-no-link)
