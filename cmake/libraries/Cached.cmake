include("${CMAKE_CURRENT_LIST_DIR}/Source.cmake")

# scifuzz_add_library(<name> ...) defines scifuzz::<name>, a static, instrumented library that is
# built into the cache when something first links it. A set without a pin for it lacks its targets.
#
#   ARCHIVES         its files under lib/, in link order
#   SYSTEM_LIBRARIES what those need
#   NEEDS            another cached library that it is built against
#   BUNDLES          one more, that is not under test. Its archive is installed beside the library's
#   FLAGS            compiler flags besides the flavour's
#   OPTIONS          CMake options; <NEEDS> and <BUNDLES> stand for those libraries' prefixes
#   PROJECT_INCLUDE  CMake code to run after its project() call
#   PROJECT_FOLDER   one of the library's folder, whose project.cmake runs there too
#   FEATURE_HEADER, FEATURES_ON, FEATURES_OFF   macros that show how it was really built, in that
#                    header or in the next
#   KEPT_HEADER      one that its build writes and does not install, and its programs need
#   SUBDIRECTORY     where it is within a larger tree, if the tree has that folder
#   UNLESS_TREE_HAS  a path by which a tree shows that it is the library's own all the same
#   INCLUDE_SUBFOLDER   where under include/ some versions put their headers
#   CLANG_COUNTS_FOR_AFL   under AFL++, clang adds the coverage counters and not AFL++'s compiler
#   PROGRESS_AT      regular expression for the last digits of the file counts to print
function(scifuzz_add_library LIBRARY)
  if(IS_ABSOLUTE "${SCIFUZZ_LIBS}")
    return()
  endif()
  cmake_parse_arguments(PARSE_ARGV 1 arg "CLANG_COUNTS_FOR_AFL"
    "NEEDS;PROJECT_INCLUDE;FEATURE_HEADER;PROGRESS_AT;SUBDIRECTORY;UNLESS_TREE_HAS;INCLUDE_SUBFOLDER;\
KEPT_HEADER;BUNDLES;PROJECT_FOLDER"
    "ARCHIVES;SYSTEM_LIBRARIES;FLAGS;OPTIONS;FEATURES_ON;FEATURES_OFF")
  scifuzz_locate_source(${LIBRARY})
  if(EDITABLE AND NOT EXISTS "${SOURCE_DIR}/CMakeLists.txt")
    message(FATAL_ERROR "${upper}_SRC=${SOURCE_DIR} is not a source tree: no CMakeLists.txt")
  elseif(NOT VERSION)
    message(STATUS "LIBS=${SCIFUZZ_LIBS} has no ${LIBRARY}")
    return()
  endif()

  if(arg_CLANG_COUNTS_FOR_AFL AND SCIFUZZ_ENGINE STREQUAL "afl")
    set(SCIFUZZ_LIBRARY_COMPILER "${CMAKE_C_COMPILER}")
    set(SCIFUZZ_LIBRARY_FLAGS ${SCIFUZZ_COVERAGE_FLAGS})
  endif()
  string(JOIN " " flags ${SCIFUZZ_CODE_FLAGS} ${SCIFUZZ_SANITIZER_FLAGS} ${SCIFUZZ_LIBRARY_FLAGS}
    ${arg_FLAGS})
  # GraphBLAS repeats the Release flags, and clang 14 refuses to get an option of LLVM's twice.
  if(flags MATCHES " (-mllvm [^ ]+)")
    string(APPEND arg_PROJECT_INCLUDE "\nadd_compile_options(\"SHELL:${CMAKE_MATCH_1}\")")
    string(REPLACE "${CMAKE_MATCH_0}" "" flags "${flags}")
  endif()
  set(SWITCHES ${SCIFUZZ_LIBRARY_SWITCHES})
  # As Release flags they spare the hundreds of configure checks a sanitized link.
  set(OPTIONS ${arg_OPTIONS} -DCMAKE_BUILD_TYPE=Release -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF
    -DCMAKE_INSTALL_LIBDIR=lib "-DCMAKE_C_COMPILER=${SCIFUZZ_LIBRARY_COMPILER}"
    "-DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}" "-DCMAKE_C_FLAGS_RELEASE=${flags} -DNDEBUG"
    "-DCMAKE_CXX_FLAGS_RELEASE=${flags} -DNDEBUG")
  if(arg_NEEDS)
    list(APPEND OPTIONS "-DCMAKE_EXE_LINKER_FLAGS=${flags} -fuse-ld=lld ${SCIFUZZ_SANITIZER_LINK}")
  endif()
  set(PROJECT_INCLUDE "add_compile_options(-w)\n${arg_PROJECT_INCLUDE}")
  if(SCIFUZZ_ASSERTS)
    string(APPEND PROJECT_INCLUDE "\nadd_compile_options(-UNDEBUG)")
  endif()
  set(ignore_file "${CMAKE_CURRENT_LIST_DIR}/ubsan.ignorelist")
  if(SCIFUZZ_SANITIZER STREQUAL "undefined" AND EXISTS "${ignore_file}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${ignore_file}")
    file(STRINGS "${ignore_file}" entries REGEX "^[^#]")
    list(JOIN entries "\n" IGNORE_LIST)
  endif()

  if(arg_BUNDLES)
    cmake_path(GET ${arg_BUNDLES}_PREFIX FILENAME bundled_key)
    string(APPEND PROJECT_INCLUDE
      "\ninstall(FILES [[<BUNDLES>/lib/${arg_BUNDLES}.a]] DESTINATION lib) # ${bundled_key}")
  endif()
  if(arg_PROJECT_FOLDER)
    string(APPEND PROJECT_INCLUDE "\ninclude([[<FOLDER>/project.cmake]]) #")
    file(GLOB files "${CMAKE_CURRENT_LIST_DIR}/${arg_PROJECT_FOLDER}/*")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
    foreach(file IN LISTS files)
      file(SHA256 "${file}" content)
      string(APPEND PROJECT_INCLUDE " ${content}")
    endforeach()
  endif()

  # The key holds the other library's key and not its path, so that a cache can be moved.
  set(needed_prefix "${${arg_NEEDS}_PREFIX}")
  cmake_path(GET needed_prefix FILENAME needed_key)
  string(SHA256 key "${identity}|${CMAKE_C_COMPILER_VERSION}|${OPTIONS}|${PROJECT_INCLUDE}|\
${IGNORE_LIST}${SWITCHES}${arg_KEPT_HEADER}|${needed_key}")
  string(SUBSTRING ${key} 0 12 key)
  set(PREFIX "${CACHE_DIR}/builds/${LIBRARY}-${VERSION}-${SCIFUZZ_SANITIZER}-${key}")
  foreach(text OPTIONS PROJECT_INCLUDE)
    string(REPLACE "<NEEDS>" "${needed_prefix}" ${text} "${${text}}")
    string(REPLACE "<BUNDLES>" "${${arg_BUNDLES}_PREFIX}" ${text} "${${text}}")
    string(REPLACE "<FOLDER>" "${CMAKE_CURRENT_LIST_DIR}/${arg_PROJECT_FOLDER}" ${text} "${${text}}")
  endforeach()

  foreach(field FEATURE_HEADER FEATURES_ON FEATURES_OFF PROGRESS_AT SUBDIRECTORY UNLESS_TREE_HAS
      KEPT_HEADER)
    set(${field} "${arg_${field}}")
  endforeach()
  set(COMMIT_FILE "${PROJECT_BINARY_DIR}/bin/${LIBRARY}.commit")
  set(recipe "")
  foreach(field LIBRARY CACHE_DIR SOURCE_DIR SUBDIRECTORY EDITABLE VERSION SUITE PACKAGE SHA256 GIT
      TAG COMMIT PREFIX OPTIONS PROJECT_INCLUDE IGNORE_LIST FEATURE_HEADER FEATURES_ON FEATURES_OFF
      PROGRESS_AT SWITCHES UNLESS_TREE_HAS SCIFUZZ_SANITIZER_LINK COMMIT_FILE KEPT_HEADER)
    string(APPEND recipe "set(${field} [==[${${field}}]==])\n")
  endforeach()
  set(recipe_file "${PROJECT_BINARY_DIR}/${LIBRARY}-recipe.cmake")
  file(WRITE "${recipe_file}" "${recipe}")

  # Linking copies keeps `clean` away from the cache, and relinks only after a real change.
  set(copy_dir "${PROJECT_BINARY_DIR}/libraries/${LIBRARY}")
  list(TRANSFORM arg_ARCHIVES PREPEND "${PREFIX}/lib/" OUTPUT_VARIABLE archives)
  list(TRANSFORM arg_ARCHIVES PREPEND "${copy_dir}/" OUTPUT_VARIABLE copies)
  file(MAKE_DIRECTORY "${copy_dir}")
  add_custom_target(build_${LIBRARY}
    COMMAND "${CMAKE_COMMAND}" "-DRECIPE=${recipe_file}"
      -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Build.cmake"
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different ${archives} "${copy_dir}"
    BYPRODUCTS ${copies} COMMENT "Checking the cached ${LIBRARY}" USES_TERMINAL VERBATIM)

  add_library(library_${LIBRARY} INTERFACE)
  add_library(scifuzz::${LIBRARY} ALIAS library_${LIBRARY})
  add_dependencies(library_${LIBRARY} build_${LIBRARY})
  # Not as the system's: conda and modules put theirs ahead of those, and may hold another version.
  target_include_directories(library_${LIBRARY} INTERFACE "${PREFIX}/include")
  target_link_libraries(library_${LIBRARY} INTERFACE ${copies} ${arg_SYSTEM_LIBRARIES})
  if(arg_NEEDS)
    add_dependencies(build_${LIBRARY} build_${arg_NEEDS})
    target_link_libraries(library_${LIBRARY} INTERFACE scifuzz::${arg_NEEDS})
  endif()
  if(arg_BUNDLES)
    add_dependencies(build_${LIBRARY} build_${arg_BUNDLES})
  endif()
  set(INCLUDE "${PREFIX}/include")
  set(LINK_FLAGS "-I${INCLUDE}" ${archives} ${arg_SYSTEM_LIBRARIES} ${${arg_NEEDS}_LINK_FLAGS})
  if(arg_INCLUDE_SUBFOLDER)
    set(subfolder "${INCLUDE}/${arg_INCLUDE_SUBFOLDER}")
    target_include_directories(library_${LIBRARY} INTERFACE "${subfolder}")
    list(APPEND LINK_FLAGS "-I${subfolder}")
  endif()
  if(NOT arg_NEEDS)
    list(APPEND LINK_FLAGS ${SCIFUZZ_COVERAGE_LINK})
  endif()
  foreach(field PREFIX INCLUDE VERSION SOURCE_DIR LINK_FLAGS)
    set(${LIBRARY}_${field} "${${field}}" PARENT_SCOPE)
  endforeach()
endfunction()
