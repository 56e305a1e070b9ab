# A flavour is one choice of libraries, engine, sanitizer and assertions. Each has its own build
# folder.

set(SCIFUZZ_LIBS debian13 CACHE STRING "A library set, or the prefix of installed libraries")
set(SCIFUZZ_ENGINE libfuzzer CACHE STRING "libfuzzer, afl, afl-cmplog or external")
set(SCIFUZZ_SANITIZER address CACHE STRING "address, undefined, valgrind, coverage, none or plain")
option(SCIFUZZ_ASSERTS "Keep the libraries' own assertions" OFF)
set(SCIFUZZ_MORE_LIBRARIES "" CACHE STRING "Library folders besides those in fuzzers/, with colons")

if(NOT "$ENV{SCIFUZZ_CACHE}" STREQUAL "")
  set(default_cache "$ENV{SCIFUZZ_CACHE}")
elseif(NOT "$ENV{XDG_CACHE_HOME}" STREQUAL "")
  set(default_cache "$ENV{XDG_CACHE_HOME}/scifuzz")
else()
  set(default_cache "$ENV{HOME}/.cache/scifuzz")
endif()
get_filename_component(default_cache "${default_cache}" ABSOLUTE BASE_DIR "${PROJECT_SOURCE_DIR}")
set(SCIFUZZ_CACHE "${default_cache}" CACHE PATH "Where library sources and builds are kept")

# SCIFUZZ_CODE_FLAGS, SCIFUZZ_SANITIZER_FLAGS   for all code
# SCIFUZZ_SANITIZER_LINK                        for every program that has the sanitizer
# SCIFUZZ_LIBRARY_{COMPILER,FLAGS,SWITCHES}     for the libraries; a switch is a variable set to 1
# SCIFUZZ_COVERAGE_FLAGS                        for code of our own that is under test
# SCIFUZZ_COVERAGE_LINK, SCIFUZZ_ENGINE_LINK    for every program; for a fuzzer besides
set(SCIFUZZ_CODE_FLAGS -O2 -gline-tables-only -fno-omit-frame-pointer -fno-optimize-sibling-calls)
set(SCIFUZZ_LIBRARY_COMPILER "${CMAKE_C_COMPILER}")

# Before clang 17, a program that is loaded at a random address can land in the sanitizer's heap, on
# a kernel with vm.mmap_rnd_bits=32.
if(SCIFUZZ_SANITIZER STREQUAL "address" AND CMAKE_C_COMPILER_VERSION VERSION_LESS 17)
  set(SCIFUZZ_SANITIZER_LINK -no-pie)
endif()

if(SCIFUZZ_ENGINE STREQUAL "external")
  # OSS-Fuzz chooses everything, through CFLAGS and LIB_FUZZING_ENGINE. CMake has given CFLAGS to
  # our own code already.
  separate_arguments(SCIFUZZ_LIBRARY_FLAGS UNIX_COMMAND "${CMAKE_C_FLAGS}")
  separate_arguments(SCIFUZZ_ENGINE_LINK UNIX_COMMAND "${SCIFUZZ_EXTERNAL_ENGINE}")
  # Its runners have no library but libc's own.
  list(APPEND SCIFUZZ_ENGINE_LINK -static-libstdc++ -static-libgcc)
  set(SCIFUZZ_CODE_FLAGS "")
  set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
  return()
endif()

set(SCIFUZZ_HARNESS_OPTIMIZATION -Os)
if(SCIFUZZ_SANITIZER STREQUAL "address")
  set(SCIFUZZ_SANITIZER_FLAGS -fsanitize=address)
  # Other processors divide by zero without a fault. verdict/classify.cc names the trap as x86 would.
  if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|i.86)$")
    list(APPEND SCIFUZZ_SANITIZER_FLAGS -fsanitize=integer-divide-by-zero
      -fsanitize-trap=integer-divide-by-zero)
  endif()
elseif(SCIFUZZ_SANITIZER STREQUAL "undefined")
  # OSS-Fuzz's checks, so that a finding here is one there. halt_on_error makes them fatal.
  string(JOIN "," checks array-bounds bool builtin enum function integer-divide-by-zero null
    object-size return returns-nonnull-attribute shift signed-integer-overflow unreachable
    vla-bound vptr)
  set(SCIFUZZ_SANITIZER_FLAGS -fsanitize=${checks})
elseif(SCIFUZZ_SANITIZER MATCHES "^(valgrind|coverage|none|plain)$")
  # This links the sanitizers' common runtime, which prints our stacks, and checks next to nothing.
  set(SCIFUZZ_SANITIZER_FLAGS -fsanitize=vla-bound)
else()
  message(FATAL_ERROR "SANITIZER must be address, undefined or valgrind, not '${SCIFUZZ_SANITIZER}'")
endif()

if(SCIFUZZ_SANITIZER STREQUAL "valgrind")
  # These programs only replay, so they need no counters. Valgrind 3.19 cannot read clang's DWARF 5.
  list(APPEND SCIFUZZ_CODE_FLAGS -gdwarf-4 -gline-tables-only)
  # An optimizer may branch on a value that is not initialized, where the result does not matter.
  set(SCIFUZZ_HARNESS_OPTIMIZATION -O0)
  list(APPEND SCIFUZZ_LIBRARY_FLAGS -O0)
  set(SCIFUZZ_ENGINE_LINK -fsanitize=fuzzer)
elseif(SCIFUZZ_SANITIZER STREQUAL "plain")
  # For `repro audit`: as fast as the libraries can be, so without counters too.
  set(SCIFUZZ_ENGINE_LINK -fsanitize=fuzzer)
  set(SCIFUZZ_LIBRARY_FLAGS -fno-sanitize=all -foptimize-sibling-calls)
elseif(SCIFUZZ_SANITIZER STREQUAL "coverage")
  # Relocated counters live in the profile file, so they survive forks and crashes.
  set(SCIFUZZ_COVERAGE_FLAGS -O1 -fprofile-instr-generate -fcoverage-mapping
    -mllvm -runtime-counter-relocation)
  set(SCIFUZZ_COVERAGE_LINK -fprofile-instr-generate)
  set(SCIFUZZ_ENGINE_LINK -fsanitize=fuzzer)
  set(SCIFUZZ_LIBRARY_FLAGS ${SCIFUZZ_COVERAGE_FLAGS})
elseif(SCIFUZZ_ENGINE STREQUAL "libfuzzer")
  set(SCIFUZZ_COVERAGE_FLAGS -fsanitize=fuzzer-no-link)
  # These go to fuzzers/runner/comparison_hooks.cc.
  set(hooks cov_trace_pc_indir weak_hook_memcmp weak_hook_strcmp weak_hook_strncmp)
  foreach(bytes 1 2 4 8)
    list(APPEND hooks cov_trace_cmp${bytes} cov_trace_const_cmp${bytes})
  endforeach()
  list(TRANSFORM hooks PREPEND -Wl,--wrap=__sanitizer_)
  set(SCIFUZZ_ENGINE_LINK -fsanitize=fuzzer ${hooks})
  set(SCIFUZZ_LIBRARY_FLAGS ${SCIFUZZ_COVERAGE_FLAGS})
elseif(SCIFUZZ_ENGINE MATCHES "^afl(-cmplog)?$")
  # AFL++'s compiler builds the libraries. Our code stays with clang, so that it has no counters.
  find_program(SCIFUZZ_AFL_COMPILER afl-clang-fast REQUIRED)
  find_file(SCIFUZZ_AFL_RUNTIME afl-compiler-rt.o PATH_SUFFIXES lib/afl REQUIRED
    PATHS /usr /usr/local ENV AFL_PATH)
  cmake_path(REPLACE_FILENAME SCIFUZZ_AFL_RUNTIME libAFLDriver.a OUTPUT_VARIABLE driver)
  set(SCIFUZZ_LIBRARY_COMPILER "${SCIFUZZ_AFL_COMPILER}")
  set(SCIFUZZ_COVERAGE_FLAGS -fsanitize-coverage=trace-pc-guard)
  set(SCIFUZZ_COVERAGE_LINK "${SCIFUZZ_AFL_RUNTIME}")
  set(SCIFUZZ_ENGINE_LINK "${driver}")
  if(SCIFUZZ_ENGINE STREQUAL "afl-cmplog")
    set(SCIFUZZ_LIBRARY_SWITCHES AFL_LLVM_CMPLOG)
  endif()
else()
  message(FATAL_ERROR "ENGINE must be libfuzzer or afl, not '${SCIFUZZ_ENGINE}'")
endif()
