# How our own code becomes fuzzers, replayers and tools.

include("${CMAKE_CURRENT_LIST_DIR}/Plugins.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Programs.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Recording.cmake")

# Defines what runtime/declaration.h declares, within the CMake target <name>.
function(scifuzz_add_declaration name format library)
  set(known_faults "")
  set(list "${${library}.FOLDER}/known_faults.txt")
  if(EXISTS "${list}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${list}")
    file(READ "${list}" known_faults)
  endif()
  set(source "${CMAKE_CURRENT_BINARY_DIR}/declared/${name}.cc")
  file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT [[
namespace scifuzz::declared {
extern const char* const format = "@format@";
extern const char* const known_faults = R"list(@known_faults@)list";
}
]])
  target_sources(${name} PRIVATE "${source}")
endfunction()

# Makes the goals <kind>_<name>, for each name, build <programs>.
function(scifuzz_add_to_goals kind names programs)
  foreach(name IN LISTS names)
    if(NOT TARGET ${kind}_${name})
      add_custom_target(${kind}_${name})
    endif()
    if(programs)
      add_dependencies(${kind}_${name} ${programs})
    endif()
  endforeach()
endfunction()

function(scifuzz_write_dictionary name)
  set(dictionary "")
  foreach(format IN LISTS ARGN)
    set(file "${PROJECT_SOURCE_DIR}/dictionaries/${format}.dict")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
    file(READ "${file}" entries)
    string(APPEND dictionary "${entries}")
  endforeach()
  if(dictionary)
    file(WRITE "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${name}.dict" "${dictionary}")
  endif()
endfunction()

# scifuzz_add_target(<name> FAMILY <family> LINKS <library>... [FOR_TESTS] ...)
#
# From <name>_fuzzer.cc in the family's folder it makes <name>_fuzzer, <name>_replay, the test of
# the seeds, and the entry in the manifest that `repro` and `make fuzz-<family>` go by. SOURCE names
# another file. The other keys are those of scifuzz_declare_target().
function(scifuzz_add_target name)
  cmake_parse_arguments(PARSE_ARGV 1 arg FOR_TESTS "FAMILY;FORMAT;SEEDS;SOURCE;LOGS_COMPARISONS"
    "LINKS;DICTIONARIES;ALSO_BUILDS")
  set(bin "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
  set(folder "${${arg_FAMILY}.FOLDER}")
  if(NOT folder)
    set(folder "${CMAKE_CURRENT_SOURCE_DIR}/${arg_FAMILY}")
  endif()
  if(NOT arg_SEEDS)
    set(arg_SEEDS "${folder}/seeds")
  endif()
  if(arg_FORMAT AND NOT TARGET format_${arg_FORMAT})
    message(FATAL_ERROR "${name}: there is no folder fuzzers/formats/${arg_FORMAT}")
  endif()
  if(NOT arg_SOURCE)
    file(GLOB_RECURSE arg_SOURCE "${folder}/${name}_fuzzer.cc")
  endif()
  add_library(${name}_target OBJECT ${arg_SOURCE})
  scifuzz_add_declaration(${name}_target "${arg_FORMAT}" ${arg_FAMILY})
  scifuzz_compile_as(harness ${name}_target)
  target_link_libraries(${name}_target PUBLIC ${arg_LINKS} runtime)
  add_executable(${name}_replay)
  target_link_libraries(${name}_replay PRIVATE ${name}_target scifuzz::replay_entry)
  add_executable(${name}_fuzzer)
  target_link_libraries(${name}_fuzzer PRIVATE ${name}_target scifuzz::engine_entry
    ${SCIFUZZ_ENGINE_LINK})
  scifuzz_write_dictionary(${name} ${arg_DICTIONARIES})

  set(goals ${arg_FAMILY} ${name})
  if(NOT arg_FOR_TESTS)
    list(APPEND goals all)
    set_property(GLOBAL APPEND PROPERTY scifuzz_target_names ${name})
  endif()
  # A library's programs may fail on a valid file.
  if(NOT arg_FOR_TESTS AND NOT ${name}.target.RUNS_PROGRAMS)
    add_test(NAME seeds.${name} COMMAND "${bin}/repro" run --target ${name} "${arg_SEEDS}")
  endif()
  scifuzz_add_to_goals(fuzzers "${goals}" "${name}_replay;${name}_fuzzer;${arg_ALSO_BUILDS}")
  set(logger "")
  if(arg_LOGS_COMPARISONS)
    set(logger ${name}_fuzzer)
  endif()
  scifuzz_add_to_goals(loggers "${goals}" "${logger}")
  if(logger AND SCIFUZZ_CMPLOG_FROM)
    file(MAKE_DIRECTORY "${bin}")
    file(CREATE_LINK "${SCIFUZZ_CMPLOG_FROM}/${logger}" "${bin}/${name}_cmplog" SYMBOLIC)
  endif()

  scifuzz_json_object(entry name ${name} family ${arg_FAMILY} seeds "${arg_SEEDS}"
    newer_seeds "${${name}.target.NEWER_SEEDS}" newer_since "${${name}.target.NEWER_SINCE}")
  set_property(GLOBAL APPEND PROPERTY "scifuzz_targets:${bin}" "${entry}")
endfunction()

# Adds the folders, targets and tool that a library has declared.
function(scifuzz_add_declared_code library)
  set(root "${${library}.FOLDER}")
  # What all of its code gets. A folder from elsewhere is given a place among ours.
  add_library(${library}_common INTERFACE)
  cmake_path(GET root PARENT_PATH parent)
  target_include_directories(${library}_common INTERFACE "${parent}")
  scifuzz_rename_paths(${library}_common "${root}" /fuzzers/${library})
  target_link_libraries(${library}_common INTERFACE runtime
    $<TARGET_NAME_IF_EXISTS:library_${library}>)

  foreach(name IN LISTS ${library}.FOLDERS)
    set(paths ${${name}.folder.PATH} ${${name}.folder.ALSO_COMPILES})
    list(TRANSFORM paths PREPEND "${root}/")
    scifuzz_add_folder(${name} harness ${paths} USES ${${name}.folder.USES} runtime
      ${library}_common)
    if(${name}.folder.UNDER_TEST)
      scifuzz_put_under_test(${name})
    endif()
  endforeach()

  if(SCIFUZZ_RUNS_PROGRAMS)
    scifuzz_add_foreign_code(${library} program runtime)
    scifuzz_add_foreign_code(${library} plugin plugins_compressors)
  endif()

  foreach(name IN LISTS ${library}.TARGETS)
    set(foreign "")
    if(${name}.target.RUNS_PROGRAMS)
      set(foreign ${library}_programs)
    elseif(${name}.target.RUNS_PLUGINS)
      set(foreign ${library}_plugins)
    endif()
    if((${name}.target.NEEDS_SOURCE AND IS_ABSOLUTE "${SCIFUZZ_LIBS}")
        OR (foreign AND NOT SCIFUZZ_RUNS_PROGRAMS))
      continue()
    endif()
    list(APPEND ${name}.target.USES ${foreign})
    set(keys "")
    foreach(key FORMAT SEEDS DICTIONARIES LOGS_COMPARISONS ALSO_BUILDS)
      list(APPEND keys ${key} ${${name}.target.${key}})
    endforeach()
    scifuzz_add_target(${name} FAMILY ${library} LINKS ${${name}.target.USES} ${library}_common
      ${keys})
    if(NOT ${name}.target.RUNS_PLUGINS AND NOT ${name}.target.RECIPES)
      scifuzz_record_calls(${name} ${library})
    endif()
  endforeach()

  if(${library}.TOOL_USES)
    file(GLOB_RECURSE source "${root}/${library}_tool.cc")
    add_executable(${library}_tool ${source})
    scifuzz_add_declaration(${library}_tool "" ${library})
    scifuzz_compile_as(harness ${library}_tool)
    target_link_libraries(${library}_tool PRIVATE ${${library}.TOOL_USES} scifuzz::tool_entry)
    scifuzz_add_to_goals(fuzzers all ${library}_tool)
    if(audit IN_LIST ${library}.TOOL_VERBS)
      add_dependencies(tools_audit ${library}_tool)
    endif()
  endif()
endfunction()
