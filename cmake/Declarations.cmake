# What a library.cmake says. These functions only take notes, in variables named <library>.<KEY>,
# <folder>.folder.<KEY> and <target>.target.<KEY>. Paths count from the library's folder.

macro(scifuzz_note stem)
  foreach(key ${ARGN})
    set(${stem}.${key} "${arg_${key}}" PARENT_SCOPE)
  endforeach()
endmacro()

# scifuzz_declare_library(<name of its folder> ...). Every key may be left out.
#
#   POSITION          in lists; without it the library comes after those that have one
#   NEEDS             the library that it builds on
#   INSTALLED_HEADER, INSTALLED_FILES, INSTALLED_SUBFOLDER   how to find it under LIBS=<prefix>
#   HEADERS           those with the functions that its targets call, for the reports' C programs.
#                     The default is INSTALLED_HEADER
#   VERSION_HEADERS, VERSION_FOLLOWS   where its version stands, and the pattern just before it,
#                     or before each of its numbers
#   HELPERS           patterns of the functions that copy, allocate or convert for any caller.
#                     Signatures depend on them, so they are part of the stored format
#   NUMBER_READERS    patterns of further functions that take a number from the file for any caller,
#                     so that a check of it belongs in that caller
#   STOCK_TOOL        the commands of its own that reports try on a file, until one shows the fault
#   ENVIRONMENT       NAME=value, for that tool and for the reports' C programs
#   LINK_FLAGS        what its users link with, besides the flags of NEEDS
#   TEST_FILE, TEST_DATA   where `repro export` puts a test and its file in the library's tree.
#                     @name@ is the test's name, and @folder@ the target's TEST_FOLDER
#   TEST_FLAGS        to compile that test outside the library's build; @source@ is its tree
#   TEST_GENERATED_HEADERS   that only its build has; empty ones stand in for them
#   DECODERS, DECODER_FILES   patterns of the functions that `make coverage` lists
#   PROGRAM_INCLUDES  the folders of its tree with the headers that its programs need
#   PROGRAMS_SKIP     the function with which they shut the library down. That is slow, and left out
#   PLUGIN_ENTRY      the function by which it would find a plugin
function(scifuzz_declare_library name)
  set(values POSITION NEEDS INSTALLED_HEADER INSTALLED_SUBFOLDER
    LINK_FLAGS TEST_FILE TEST_DATA DECODERS DECODER_FILES PROGRAMS_SKIP PLUGIN_ENTRY)
  set(lists INSTALLED_FILES HEADERS VERSION_HEADERS VERSION_FOLLOWS HELPERS NUMBER_READERS STOCK_TOOL
    ENVIRONMENT TEST_FLAGS TEST_GENERATED_HEADERS PROGRAM_INCLUDES)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "${values}" "${lists}")
  cmake_path(GET CMAKE_CURRENT_LIST_DIR FILENAME folder_name)
  if(NOT name STREQUAL folder_name)
    message(FATAL_ERROR "The library in ${CMAKE_CURRENT_LIST_DIR} must be named ${folder_name}")
  elseif(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "${name}: there is no key ${arg_UNPARSED_ARGUMENTS}")
  endif()
  set(arg_FOLDER "${CMAKE_CURRENT_LIST_DIR}")
  if(NOT arg_HEADERS)
    set(arg_HEADERS ${arg_INSTALLED_HEADER})
  endif()
  if(EXISTS "${arg_FOLDER}/source.cmake")
    set(arg_HAS_SOURCE TRUE)
  endif()
  scifuzz_note(${name} ${values} ${lists} FOLDER HAS_SOURCE)
  set(declaring ${name} PARENT_SCOPE)
endfunction()

# scifuzz_declare_folder(<CMake library> <folder> [USES <CMake library>...] ...)
#
#   ALSO_COMPILES   sources from elsewhere
#   UNDER_TEST      its code gets coverage counters and UBSan, as a library's does
function(scifuzz_declare_folder name path)
  cmake_parse_arguments(PARSE_ARGV 2 arg UNDER_TEST "" "USES;ALSO_COMPILES")
  set(arg_PATH ${path})
  scifuzz_note(${name}.folder PATH USES ALSO_COMPILES UNDER_TEST)
  set(${declaring}.FOLDERS ${${declaring}.FOLDERS} ${name} PARENT_SCOPE)
endfunction()

# scifuzz_declare_program(<name> FOLDER <in the library's tree> SOURCES <name without .c>...)
#
# One of the library's command-line programs, which a target calls as <name>_main. With IS_SHARED it
# is code that several of them use.
function(scifuzz_declare_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg IS_SHARED FOLDER SOURCES)
  scifuzz_note(${name}.program IS_SHARED FOLDER SOURCES)
  set(${declaring}.PROGRAMS ${${declaring}.PROGRAMS} ${name} PARENT_SCOPE)
endfunction()

# scifuzz_declare_plugin(<name> SOURCES <tree>/<path without .c>... ...)
#
# A plugin from another tree, which has a pin. A target calls its entry as <name>_plugin.
#
#   CODEC      further sources, which get the sanitizer and do not appear in stacks
#   INCLUDES   folders, also as <tree>/<path>
#   DEFINES    the macros that its own build would put into config.h
#   NEEDLESS_HEADERS   others that only that build has; empty ones stand in for them
function(scifuzz_declare_plugin name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;CODEC;INCLUDES;DEFINES;NEEDLESS_HEADERS")
  scifuzz_note(${name}.plugin SOURCES CODEC INCLUDES DEFINES NEEDLESS_HEADERS)
  set(${declaring}.PLUGINS ${${declaring}.PLUGINS} ${name} PARENT_SCOPE)
endfunction()

# scifuzz_declare_target(<name> [USES <CMake library>...] ...), for <name>_fuzzer.cc
#
#   FORMAT             of its inputs: a folder of fuzzers/formats. Where targets share one, a file
#                      goes to the first of them unless another is named
#   RECIPES            instead, its inputs are the recipes of a round trip
#   DICTIONARIES       from dictionaries/
#   SEEDS              a folder, instead of seeds/<name>
#   NEWER_SEEDS, NEWER_SINCE   another folder of seeds/, and the first version that reads those
#   LOGS_COMPARISONS   under AFL++, a second build of it does
#   NEEDS_SOURCE       its code is in no installed library, so a prefix lacks it
#   DAMAGES_THE_HEAP   so soon that, unseen, it takes the engine down: OSS-Fuzz gets no UBSan build
#   RUNS_PROGRAMS      the library's own. Programs.cmake says which flavours have such a target
#   RUNS_PLUGINS       likewise
#   SHARES             of a campaign's time; the default is 1
#   ALSO_BUILDS        programs that go with it
#   TEST_FOLDER        of the library's own suite, for the tests that are exported
function(scifuzz_declare_target name)
  cmake_parse_arguments(PARSE_ARGV 1 arg
    "RECIPES;LOGS_COMPARISONS;NEEDS_SOURCE;DAMAGES_THE_HEAP;RUNS_PROGRAMS;RUNS_PLUGINS"
    "FORMAT;SEEDS;NEWER_SEEDS;NEWER_SINCE;TEST_FOLDER;SHARES" "USES;DICTIONARIES;ALSO_BUILDS")
  if(arg_NEWER_SEEDS)
    set(arg_NEWER_SEEDS "${PROJECT_SOURCE_DIR}/seeds/${arg_NEWER_SEEDS}")
  endif()
  if(arg_SEEDS)
    cmake_path(ABSOLUTE_PATH arg_SEEDS BASE_DIRECTORY "${CMAKE_CURRENT_LIST_DIR}" NORMALIZE)
  else()
    set(arg_SEEDS "${PROJECT_SOURCE_DIR}/seeds/${name}")
  endif()
  scifuzz_note(${name}.target USES FORMAT RECIPES DICTIONARIES SEEDS LOGS_COMPARISONS ALSO_BUILDS
    NEWER_SEEDS NEWER_SINCE TEST_FOLDER NEEDS_SOURCE DAMAGES_THE_HEAP RUNS_PROGRAMS RUNS_PLUGINS SHARES)
  set(${declaring}.TARGETS ${${declaring}.TARGETS} ${name} PARENT_SCOPE)
endfunction()

# scifuzz_declare_tool(USES <CMake library>... [VERBS <verb>...]), for <library>_tool.cc: the program
# that reads a user's file for repro. fuzzers/runtime/tool.h lists the verbs; the default is check.
function(scifuzz_declare_tool)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "USES;VERBS")
  if(NOT arg_VERBS)
    set(arg_VERBS check)
  endif()
  set(${declaring}.TOOL_USES ${arg_USES} PARENT_SCOPE)
  set(${declaring}.TOOL_VERBS ${arg_VERBS} PARENT_SCOPE)
endfunction()
