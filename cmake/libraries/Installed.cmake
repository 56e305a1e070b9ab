# LIBS=<prefix>: libraries that are installed there, without instrumentation. One that is missing
# only drops its targets.

# scifuzz_find_library(<name> HEADER <file> [SUBFOLDER <path>] [NEEDS <name>] FILES <name>...)
#
# A file that has had two names is given as one/other.
function(scifuzz_find_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "HEADER;SUBFOLDER;NEEDS" "FILES")
  set(system "lib/${CMAKE_LIBRARY_ARCHITECTURE}")
  find_path(${name}_include ${arg_HEADER} PATHS "${SCIFUZZ_LIBS}" NO_DEFAULT_PATH NO_CACHE
    PATH_SUFFIXES include include/${arg_SUBFOLDER})
  set(flags "-I${${name}_include}")
  set(paths "")
  foreach(file IN LISTS arg_FILES)
    string(REGEX REPLACE "([^/]+)/?" "lib\\1.so;" names ${file})
    string(MAKE_C_IDENTIFIER ${file} file)
    find_library(${file}_path NAMES ${names} PATHS "${SCIFUZZ_LIBS}" NO_DEFAULT_PATH NO_CACHE
      PATH_SUFFIXES lib lib64 ${system} ${system}/${arg_SUBFOLDER})
    if(NOT ${name}_include OR NOT ${file}_path OR (arg_NEEDS AND NOT TARGET library_${arg_NEEDS}))
      message(STATUS "${SCIFUZZ_LIBS} has no shared ${name} with its headers")
      return()
    endif()
    cmake_path(GET ${file}_path PARENT_PATH folder)
    list(APPEND paths "${${file}_path}")
    list(APPEND flags "${${file}_path}" "-Wl,-rpath,${folder}")
  endforeach()

  add_library(library_${name} INTERFACE)
  add_library(scifuzz::${name} ALIAS library_${name})
  target_include_directories(library_${name} INTERFACE "${${name}_include}")
  target_link_libraries(library_${name} INTERFACE ${paths})
  if(arg_NEEDS)
    target_link_libraries(library_${name} INTERFACE scifuzz::${arg_NEEDS})
  endif()
  set(${name}_INCLUDE "${${name}_include}" PARENT_SCOPE)
  list(APPEND flags ${${arg_NEEDS}_LINK_FLAGS} -lm)
  list(REMOVE_DUPLICATES flags)
  set(${name}_LINK_FLAGS "${flags}" PARENT_SCOPE)
  set(${name}_PREFIX "${SCIFUZZ_LIBS}" PARENT_SCOPE)
  set(${name}_VERSION unpinned PARENT_SCOPE)
endfunction()
