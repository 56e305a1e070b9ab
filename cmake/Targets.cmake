# How our own code becomes fuzzers and replayers, and how `repro` learns of them.

# Our code is sanitized but has no coverage counters, so that only the libraries' edges count.
# Its paths start with /scifuzz/, by which repro tells its frames from a library's.
add_library(harness_flags INTERFACE)
target_compile_options(harness_flags INTERFACE ${SCIFUZZ_CODE_FLAGS} ${SCIFUZZ_SANITIZER_FLAGS}
  "-ffile-prefix-map=${PROJECT_SOURCE_DIR}=/scifuzz")
target_link_options(harness_flags INTERFACE -O2 ${SCIFUZZ_SANITIZER_FLAGS}
  ${SCIFUZZ_COVERAGE_LINK})
target_include_directories(harness_flags INTERFACE "${PROJECT_SOURCE_DIR}/fuzzers")

function(scifuzz_json_string result text)
  string(REPLACE "\\" "\\\\" text "${text}")
  string(REPLACE "\"" "\\\"" text "${text}")
  set(${result} "\"${text}\"" PARENT_SCOPE)
endfunction()

# Sets <result> to a JSON object, from a list of keys and texts.
function(scifuzz_json_object result)
  set(object "{}")
  set(pairs "${ARGN}")
  while(pairs)
    list(POP_FRONT pairs key value)
    scifuzz_json_string(value "${value}")
    string(JSON object SET "${object}" ${key} "${value}")
  endwhile()
  set(${result} "${object}" PARENT_SCOPE)
endfunction()

# scifuzz_add_target(<name> FAMILY <family> LINKS <library>... [DICTIONARIES <format>...])
#
# From <family>/<name>_fuzzer.cc and seeds/<name>/ it makes <name>_fuzzer, <name>_replay, the test
# of the seeds, and the entry in the manifest that `repro` and `make fuzz-<family>` go by.
function(scifuzz_add_target name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "FOR_TESTS" "FAMILY" "LINKS;DICTIONARIES")
  set(bin "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
  file(GLOB_RECURSE source ${arg_FAMILY}/${name}_fuzzer.cc)
  add_library(${name}_target OBJECT ${source})
  target_link_libraries(${name}_target PUBLIC harness ${arg_LINKS})
  add_executable(${name}_replay)
  target_link_libraries(${name}_replay PRIVATE ${name}_target replay_entry guards)
  add_executable(${name}_fuzzer)
  target_link_libraries(${name}_fuzzer PRIVATE ${name}_target ${arg_LINKS} engine_entry guards)

  set(goals fuzzers_${arg_FAMILY} fuzzers_${name})
  if(NOT arg_FOR_TESTS)
    list(APPEND goals fuzzers_all)
    set_property(GLOBAL APPEND PROPERTY scifuzz_target_names ${name})
  endif()
  foreach(goal IN LISTS goals)
    if(NOT TARGET ${goal})
      add_custom_target(${goal})
    endif()
    add_dependencies(${goal} ${name}_replay ${name}_fuzzer)
  endforeach()

  if(SCIFUZZ_CMPLOG_FROM)
    # It dangles for a target that has no such build.
    file(MAKE_DIRECTORY "${bin}")
    file(CREATE_LINK "${SCIFUZZ_CMPLOG_FROM}/${name}_fuzzer" "${bin}/${name}_cmplog" SYMBOLIC)
  endif()

  set(dictionary "")
  foreach(format IN LISTS arg_DICTIONARIES)
    set(file "${PROJECT_SOURCE_DIR}/dictionaries/${format}.dict")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
    file(READ "${file}" entries)
    string(APPEND dictionary "${entries}")
  endforeach()
  if(dictionary)
    file(WRITE "${bin}/${name}.dict" "${dictionary}")
  endif()

  set(seeds "${PROJECT_SOURCE_DIR}/seeds/${name}")
  if(arg_FOR_TESTS)
    set(seeds "${CMAKE_CURRENT_SOURCE_DIR}/${arg_FAMILY}/seeds")
  else()
    add_test(NAME seeds.${name} COMMAND "${bin}/repro" run --target ${name} "${seeds}")
  endif()
  scifuzz_json_object(entry name ${name} family ${arg_FAMILY} seeds "${seeds}")
  set_property(GLOBAL APPEND PROPERTY "scifuzz_targets:${bin}" "${entry}")
endfunction()

# From <family>/<family>_tool.cc it makes the program behind `repro view`, `dump` and `check`.
function(scifuzz_add_tool family)
  add_executable(${family}_tool ${family}/targets/${family}_tool.cc)
  target_link_libraries(${family}_tool PRIVATE ${ARGN} tool_entry guards)
  add_dependencies(fuzzers_${family} ${family}_tool)
  add_dependencies(fuzzers_all ${family}_tool)
endfunction()

# Describes the targets in <bin>, and how they were built.
function(scifuzz_write_manifest bin)
  string(JOIN " " flags ${SCIFUZZ_CODE_FLAGS} ${SCIFUZZ_SANITIZER_FLAGS})
  if(NOT SCIFUZZ_ASSERTS)
    string(APPEND flags " -DNDEBUG")
  endif()
  cmake_path(GET CMAKE_C_COMPILER PARENT_PATH compiler_dir)
  string(REGEX MATCH "^[0-9]+" major "${CMAKE_C_COMPILER_VERSION}")
  find_program(SCIFUZZ_SYMBOLIZER NAMES llvm-symbolizer-${major} llvm-symbolizer
    HINTS "${compiler_dir}" REQUIRED)
  scifuzz_json_object(manifest checkout "${PROJECT_SOURCE_DIR}" libs "${SCIFUZZ_LIBS}"
    version ${PROJECT_VERSION} engine ${SCIFUZZ_ENGINE}
    sanitizer ${SCIFUZZ_SANITIZER} flags "${flags}" compiler "${CMAKE_C_COMPILER}"
    compiler_version "clang ${CMAKE_C_COMPILER_VERSION}" symbolizer "${SCIFUZZ_SYMBOLIZER}")
  string(JSON manifest SET "${manifest}" format_version 1)

  set(libraries "")
  foreach(library IN LISTS SCIFUZZ_LIBRARIES)
    if(NOT TARGET library_${library})
      continue()
    endif()
    list(JOIN ${library}_LINK_FLAGS "|" link_flags)
    scifuzz_json_object(entry name ${library} version "${${library}_VERSION}"
      prefix "${${library}_PREFIX}" include "${${library}_INCLUDE}"
      source "${${library}_SOURCE_DIR}" link_flags "${link_flags}")
    list(APPEND libraries "${entry}")
  endforeach()
  get_property(targets GLOBAL PROPERTY "scifuzz_targets:${bin}")
  foreach(list libraries targets)
    list(JOIN ${list} "," entries)
    string(JSON manifest SET "${manifest}" ${list} "[${entries}]")
  endforeach()
  file(WRITE "${bin}/manifest.json" "${manifest}\n")
endfunction()
