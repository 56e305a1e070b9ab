# scifuzz_add_dependency(<name> OF <library> ARCHIVES <file>... INSTEAD_OF <system archive>
#                        [PROJECT_INCLUDE <CMake code>])
#
# Builds something that a library under test calls, with the sanitizer, and links it ahead of the
# system's copy. It has no coverage counters and no line tables, so that edges and signatures stay
# those of the library itself. Its source.cmake lies in a folder of its name, within the library's.
function(scifuzz_add_dependency name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "OF;INSTEAD_OF;PROJECT_INCLUDE" ARCHIVES)
  if(NOT TARGET build_${arg_OF} OR NOT SCIFUZZ_SANITIZER STREQUAL "address"
      OR SCIFUZZ_ENGINE STREQUAL "external")
    return()
  endif()
  set(SCIFUZZ_LIBRARY_COMPILER "${CMAKE_C_COMPILER}")
  set(SCIFUZZ_LIBRARY_FLAGS -g0)
  scifuzz_add_library(${name} ARCHIVES ${arg_ARCHIVES} PROGRESS_AT 00
    PROJECT_INCLUDE "${arg_PROJECT_INCLUDE}")
  add_dependencies(build_${arg_OF} build_${name})

  # lld takes a symbol from the first archive that has it, and options come before all libraries.
  get_target_property(copies library_${name} INTERFACE_LINK_LIBRARIES)
  target_link_options(library_${arg_OF} INTERFACE ${copies})
  set_property(TARGET library_${arg_OF} APPEND PROPERTY INTERFACE_LINK_DEPENDS ${copies})

  list(TRANSFORM arg_ARCHIVES PREPEND "${${name}_PREFIX}/lib/")
  list(FIND ${arg_OF}_LINK_FLAGS "${arg_INSTEAD_OF}" position)
  list(INSERT ${arg_OF}_LINK_FLAGS ${position} ${arg_ARCHIVES})
  set(${arg_OF}_LINK_FLAGS "${${arg_OF}_LINK_FLAGS}" PARENT_SCOPE)
endfunction()
