# Each folder of our code is a static library. Those that include no library's header are compiled
# once, and other flavours link that archive.

# Our paths start with /scifuzz/, by which repro tells our frames from a library's. OSS-Fuzz needs
# the real ones, since its coverage job opens each.
function(scifuzz_rename_paths target from to)
  if(NOT SCIFUZZ_ENGINE STREQUAL "external")
    target_compile_options(${target} INTERFACE "-ffile-prefix-map=${from}=/scifuzz${to}")
  endif()
endfunction()

add_library(our_flags INTERFACE)
target_include_directories(our_flags INTERFACE "${PROJECT_SOURCE_DIR}/fuzzers")
scifuzz_rename_paths(our_flags "${PROJECT_SOURCE_DIR}" "")

# For what repro shares with the targets, and for the mutator, which must not be slow. Valgrind's
# programs link it too, and need the older DWARF.
add_library(plain_flags INTERFACE)
target_compile_options(plain_flags INTERFACE -O2 -gdwarf-4 -gline-tables-only
  -fno-omit-frame-pointer -fPIC)
target_link_libraries(plain_flags INTERFACE our_flags)

# For code that handles what a library returns. It has no coverage counters, so that only the
# libraries' edges count. It takes a hundredth of a fuzzer's time, so it is built to compile fast.
add_library(harness_flags INTERFACE)
target_compile_options(harness_flags INTERFACE ${SCIFUZZ_CODE_FLAGS} ${SCIFUZZ_HARNESS_OPTIMIZATION}
  ${SCIFUZZ_SANITIZER_FLAGS})
target_link_options(harness_flags INTERFACE -O2 ${SCIFUZZ_SANITIZER_FLAGS}
  ${SCIFUZZ_SANITIZER_LINK} ${SCIFUZZ_COVERAGE_LINK})
target_link_libraries(harness_flags INTERFACE our_flags)

# scifuzz_add_headers(<kind> <header>...) precompiles these and the usual standard headers with
# <kind>_flags. Reading them is most of the time that a small file takes.
function(scifuzz_add_headers kind)
  file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/empty.cc" CONTENT "")
  add_library(${kind}_headers OBJECT EXCLUDE_FROM_ALL "${PROJECT_BINARY_DIR}/empty.cc")
  target_link_libraries(${kind}_headers PRIVATE ${kind}_flags)
  target_precompile_headers(${kind}_headers PRIVATE <algorithm> <array> <atomic> <chrono> <deque>
    <filesystem> <fstream> <functional> <map> <memory> <optional> <random> <set> <span> <sstream>
    <string> <vector> ${ARGN})
endfunction()

function(scifuzz_compile_as kind target)
  target_link_libraries(${target} PRIVATE ${kind}_flags)
  target_precompile_headers(${target} REUSE_FROM ${kind}_headers)
endfunction()

# scifuzz_add_folder(<name> <kind> <folder or source>... [USES <library>...] [BUILT_IN <folder>])
#
# <kind> names its flags. With BUILT_IN, another flavour has built it there.
function(scifuzz_add_folder name kind)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" BUILT_IN USES)
  set(sources "")
  set(folder -)
  foreach(path IN LISTS arg_UNPARSED_ARGUMENTS)
    cmake_path(ABSOLUTE_PATH path NORMALIZE)
    if(IS_DIRECTORY "${path}")
      file(GLOB found CONFIGURE_DEPENDS "${path}/*.cc")
      list(FILTER found EXCLUDE REGEX "(_fuzzer|/${library}_tool|_plugin|/registry)\\.cc$")
      list(APPEND sources ${found})
      set(folder "${path}")
    else()
      list(APPEND sources "${path}")
    endif()
  endforeach()
  # For the test that includes point one way.
  list(JOIN arg_USES " " uses)
  set_property(GLOBAL APPEND_STRING PROPERTY scifuzz_folders "${name}\t${folder}\t${uses}\n")
  if(arg_BUILT_IN)
    add_library(${name} STATIC IMPORTED GLOBAL)
    set_target_properties(${name} PROPERTIES IMPORTED_LOCATION "${arg_BUILT_IN}/lib${name}.a")
  else()
    add_library(${name} STATIC ${sources})
    scifuzz_compile_as(${kind} ${name})
    list(FILTER sources INCLUDE REGEX "\\.c$")
    set_source_files_properties(${sources} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
    target_link_libraries(${name} PRIVATE ${arg_USES})
  endif()
  target_link_libraries(${name} INTERFACE our_flags ${arg_USES})
endfunction()

# Code of our own that is fuzzed gets what a library under test gets.
function(scifuzz_put_under_test target)
  set_target_properties(${target} PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
  if(NOT SCIFUZZ_ENGINE STREQUAL "external")
    target_compile_options(${target} PRIVATE -fsanitize=undefined -fno-sanitize-recover=all
      ${SCIFUZZ_COVERAGE_FLAGS})
  endif()
endfunction()
