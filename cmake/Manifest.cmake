# manifest.json, from which `repro` learns of the libraries and targets.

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

# All that repro needs of a library.cmake, whether or not this flavour has the library.
function(scifuzz_json_declaration result library)
  set(pairs name ${library})
  foreach(key FOLDER NEEDS HAS_SOURCE TOOL_VERBS VERSION_HEADERS VERSION_FOLLOWS HELPERS STOCK_TOOL
      ENVIRONMENT LINK_FLAGS TEST_FILE TEST_DATA TEST_FLAGS TEST_GENERATED_HEADERS DECODERS
      DECODER_FILES NUMBER_READERS)
    string(TOLOWER ${key} json_key)
    list(JOIN ${library}.${key} "|" value)
    list(APPEND pairs ${json_key} "${value}")
  endforeach()
  scifuzz_json_object(declaration "${pairs};newest_version;${${library}.NEWEST_VERSION}")
  set(targets "")
  foreach(name IN LISTS ${library}.TARGETS)
    scifuzz_json_object(entry format "${${name}.target.FORMAT}"
      test_folder "${${name}.target.TEST_FOLDER}" shares "${${name}.target.SHARES}"
      runs_programs "${${name}.target.RUNS_PROGRAMS}" name ${name})
    string(TOLOWER ${${name}.target.RECIPES} recipes)
    string(JSON entry SET "${entry}" recipes ${recipes})
    list(APPEND targets "${entry}")
  endforeach()
  list(JOIN targets "," targets)
  string(JSON declaration SET "${declaration}" targets "[${targets}]")
  set(${result} "${declaration}" PARENT_SCOPE)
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
  list(JOIN SCIFUZZ_LIBRARY_SETS "," sets)
  scifuzz_json_object(manifest checkout "${PROJECT_SOURCE_DIR}" libs "${SCIFUZZ_LIBS}"
    version ${PROJECT_VERSION} engine ${SCIFUZZ_ENGINE}
    sanitizer ${SCIFUZZ_SANITIZER} flags "${flags}" compiler "${CMAKE_C_COMPILER}"
    compiler_version "clang ${CMAKE_C_COMPILER_VERSION}" symbolizer "${SCIFUZZ_SYMBOLIZER}"
    link_flags "${SCIFUZZ_SANITIZER_LINK}" sets "${sets}" more_libraries "${SCIFUZZ_MORE_LIBRARIES}")
  string(JSON manifest SET "${manifest}" format_version 2)

  set(libraries "")
  set(declarations "")
  foreach(library IN LISTS SCIFUZZ_LIBRARIES)
    scifuzz_json_declaration(entry ${library})
    list(APPEND declarations "${entry}")
    if(NOT TARGET library_${library})
      continue()
    endif()
    list(JOIN ${library}_LINK_FLAGS "|" link_flags)
    scifuzz_json_object(entry name ${library} version "${${library}_VERSION}"
      prefix "${${library}_PREFIX}" include "${${library}_INCLUDE}"
      source "${${library}_SOURCE_DIR}" link_flags "${link_flags}")
    list(APPEND libraries "${entry}")
  endforeach()
  get_property(plugin_trees GLOBAL PROPERTY scifuzz_trees)
  get_property(targets GLOBAL PROPERTY "scifuzz_targets:${bin}")
  foreach(list libraries plugin_trees targets declarations)
    list(JOIN ${list} "," entries)
    string(JSON manifest SET "${manifest}" ${list} "[${entries}]")
  endforeach()
  file(WRITE "${bin}/manifest.json" "${manifest}\n")
endfunction()
