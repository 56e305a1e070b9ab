# `cmake --install` and the Debian package. The programs find each other and their data from where
# they are, so the tree can be moved, and needs neither the checkout nor the cache.

set(programs lib/scifuzz)
set(data share/scifuzz)
set(bin "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

install(PROGRAMS "${bin}/repro" "${bin}/scifuzz_launcher" "${bin}/scifuzz_afl_mutator.so"
  DESTINATION ${programs})
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/installed")
file(CREATE_LINK ../${programs}/repro "${PROJECT_BINARY_DIR}/installed/repro" SYMBOLIC)
install(FILES "${PROJECT_BINARY_DIR}/installed/repro" DESTINATION bin)

set(archives "${CMAKE_ARCHIVE_OUTPUT_DIRECTORY}")
if(SCIFUZZ_REPRO_FROM)
  set(archives "${SCIFUZZ_REPRO_FROM}/../lib")
endif()
function(scifuzz_install_public_library name folder)
  set(public fuzzers/${folder}/public)
  configure_file(${public}/scifuzz-${name}.pc.in installed/scifuzz-${name}.pc @ONLY)
  install(FILES "${archives}/libscifuzz_${name}.a" DESTINATION lib COMPONENT ${name})
  install(DIRECTORY ${public}/scifuzz DESTINATION include COMPONENT ${name})
  install(FILES "${PROJECT_BINARY_DIR}/installed/scifuzz-${name}.pc" DESTINATION lib/pkgconfig
    COMPONENT ${name})
  install(FILES ${public}/scifuzz-${name}-config.cmake DESTINATION lib/cmake/scifuzz-${name}
    COMPONENT ${name})
endfunction()
scifuzz_install_public_library(mutator mutate)
scifuzz_install_public_library(validate validate)

# In the installed manifest, <bin> stands for the folder that it is in.
file(READ "${bin}/manifest.json" manifest)
get_property(names GLOBAL PROPERTY scifuzz_target_names)
foreach(name IN LISTS names)
  install(TARGETS ${name}_fuzzer ${name}_replay DESTINATION ${programs})
  install(FILES "${bin}/${name}.dict" DESTINATION ${programs} OPTIONAL)
  if(SCIFUZZ_CMPLOG_FROM)
    install(PROGRAMS "${SCIFUZZ_CMPLOG_FROM}/${name}_fuzzer" DESTINATION ${programs}
      RENAME ${name}_cmplog OPTIONAL)
  endif()
  set(newer "${${name}.target.NEWER_SEEDS}")
  cmake_path(GET newer FILENAME newer_name)
  set(folders "${${name}.target.SEEDS}" ${newer})
  set(installed_names ${name} ${newer_name})
  foreach(from to IN ZIP_LISTS folders installed_names)
    install(DIRECTORY "${from}/" DESTINATION ${data}/seeds/${to})
    string(REPLACE "\"${from}\"" "\"<bin>/../../${data}/seeds/${to}\"" manifest "${manifest}")
  endforeach()
endforeach()
install(DIRECTORY conformance dictionaries examples DESTINATION ${data}
  REGEX "/(node_modules|__pycache__)$" EXCLUDE)
install(FILES seeds/objects.tsv DESTINATION ${data}/seeds)
install(DIRECTORY seeds/limits DESTINATION ${data}/seeds)
install(DIRECTORY repro/cases DESTINATION ${data}/repro)
install(DIRECTORY docs DESTINATION share/doc/scifuzz)
install(FILES README.md CHANGELOG.md SECURITY.md LICENSE DESTINATION share/doc/scifuzz)

# What the C programs of the reports include.
set(only_c FILES_MATCHING REGEX "\\.c$|/(inject|summary)\\.h$")
install(DIRECTORY fuzzers/faults DESTINATION ${data}/libraries ${only_c})

set(recommended clang libclang-rt-dev lld)
foreach(library IN LISTS SCIFUZZ_LIBRARIES)
  file(GLOB texts "${${library}.FOLDER}/*.c" "${${library}.FOLDER}/upstream_test.*"
    "${${library}.FOLDER}/known_faults.txt" "${${library}.FOLDER}/valgrind.supp"
    "${${library}.FOLDER}/published.json")
  install(FILES ${texts} DESTINATION ${data}/libraries/${library})
  if(EXISTS "${${library}.FOLDER}/faults")
    install(DIRECTORY "${${library}.FOLDER}/faults" DESTINATION ${data}/libraries/${library} ${only_c})
  endif()
  string(REPLACE "\"${${library}.FOLDER}\"" "\"<bin>/../../${data}/libraries/${library}\""
    manifest "${manifest}")
  if(EXISTS "${${library}.FOLDER}/packages.txt")
    file(STRINGS "${${library}.FOLDER}/packages.txt" packages REGEX "^[a-z]")
    list(TRANSFORM packages REPLACE " .*" "")
    list(APPEND recommended ${packages})
  endif()
  if(NOT library IN_LIST SCIFUZZ_PRESENT_LIBRARIES)
    continue()
  endif()
  if(${library}.TOOL_USES)
    install(TARGETS ${library}_tool DESTINATION ${programs})
  endif()
  if(audit IN_LIST ${library}.TOOL_VERBS)
    # `make install` names the folder of the optimized flavour.
    install(CODE "file(INSTALL \"\$ENV{SCIFUZZ_PLAIN_BUILD}/bin/${library}_tool\" OPTIONAL
      DESTINATION \"\${CMAKE_INSTALL_PREFIX}/${programs}\" RENAME ${library}_plain_tool
      USE_SOURCE_PERMISSIONS)")
  endif()
  if(NOT TARGET build_${library})
    continue()
  endif()
  # For the standalone programs of the reports.
  install(DIRECTORY "${${library}_PREFIX}/" DESTINATION ${programs}/${library}
    FILES_MATCHING PATTERN *.h PATTERN *.a REGEX "/(bin|cmake|share|pkgconfig)$" EXCLUDE)
  install(CODE "file(GLOB notices [[${${library}_SOURCE_DIR}/COPY*]] \
[[${${library}_SOURCE_DIR}/LICENSE*]])
    file(INSTALL \${notices} DESTINATION \"\${CMAKE_INSTALL_PREFIX}/share/doc/scifuzz/${library}\")")
  string(REPLACE "${${library}_PREFIX}/" "<bin>/${library}/" manifest "${manifest}")
endforeach()
string(JSON manifest SET "${manifest}" checkout "\"<bin>/../../${data}\"")
file(WRITE "${PROJECT_BINARY_DIR}/installed/manifest.json" "${manifest}\n")
install(FILES "${PROJECT_BINARY_DIR}/installed/manifest.json" DESTINATION ${programs})

string(REGEX MATCH "^[0-9]+" major "${CMAKE_C_COMPILER_VERSION}")
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "fuzzing and robustness tests for scientific file readers")
set(CPACK_PACKAGE_CONTACT "the scifuzz developers" CACHE STRING "The package's maintainer")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS llvm-${major})
list(JOIN recommended ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)
include(CPack)
