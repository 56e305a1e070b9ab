# Sets <result> to whether this flavour has the libraries. Where not, ctest lists <part> as skipped.
function(scifuzz_can_test result part)
  set(${result} TRUE PARENT_SCOPE)
  foreach(library IN LISTS ARGN)
    if(NOT TARGET library_${library})
      set(${result} FALSE PARENT_SCOPE)
      add_test(NAME ${part}.needs_${library} COMMAND sh -c "exit 77")
      set_tests_properties(${part}.needs_${library} PROPERTIES SKIP_RETURN_CODE 77)
    endif()
  endforeach()
endfunction()

find_package(fmt REQUIRED)
find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
include(GoogleTest)
set(bin "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/bin")

# The planted bugs have a manifest of their own, which repro takes with --bin.
add_library(planted_bugs STATIC planted/bugs.cc)
target_include_directories(planted_bugs PUBLIC .)
target_link_libraries(planted_bugs PUBLIC runtime)
target_compile_options(planted_bugs PRIVATE -fsanitize=signed-integer-overflow
  ${SCIFUZZ_COVERAGE_FLAGS})
set_source_files_properties(planted/bugs.cc PROPERTIES COMPILE_OPTIONS -O0)
scifuzz_add_target(planted FAMILY planted LINKS planted_bugs FOR_TESTS)
# Its own frames are a target's, and those of the bugs a library's. Since clang 17 the last map
# wins, and a file's options come last.
set_source_files_properties(planted/planted_fuzzer.cc PROPERTIES COMPILE_OPTIONS
  "-ffile-prefix-map=${CMAKE_CURRENT_SOURCE_DIR}/planted=/scifuzz/fuzzers/planted")

# Fuzzes one of our own parsers for a moment, from these folders of seeds.
function(scifuzz_add_fuzz_test name)
  # libFuzzer writes to its first folder.
  add_test(NAME fuzz.${name} COMMAND sh -c [[rm -rf "$1" && mkdir "$1" && exec "$0" "$@"]]
    $<TARGET_FILE:${name}_fuzzer> "${CMAKE_CURRENT_BINARY_DIR}/${name}_corpus" ${ARGN}
    -seed=1 -runs=20000 -max_len=12288 -entropic=0 -verbosity=0)
endfunction()

if(NOT SCIFUZZ_REPRO_FROM AND SCIFUZZ_SANITIZER STREQUAL "address")
  file(GLOB map_sources CONFIGURE_DEPENDS ../fuzzers/formats/*.cc ../fuzzers/formats/*/*.cc
    ../fuzzers/survey/*.cc)
  add_library(format_maps STATIC ${map_sources})
  target_link_libraries(format_maps PUBLIC harness_flags "${SCIFUZZ_ZLIB}")
  scifuzz_put_under_test(format_maps)
  scifuzz_add_target(format_map FAMILY format_map LINKS format_maps FOR_TESTS)
  target_include_directories(format_map_target PRIVATE .)
  file(GLOB seed_folders "${PROJECT_SOURCE_DIR}/seeds/*")
  list(FILTER seed_folders EXCLUDE REGEX "\\.tsv$")
  scifuzz_add_fuzz_test(format_map ${seed_folders})

  add_library(codecs_under_test STATIC ../fuzzers/hdf5/codecs/codecs.cc)
  target_link_libraries(codecs_under_test PUBLIC harness_flags compressors format_hdf5)
  scifuzz_put_under_test(codecs_under_test)
  scifuzz_add_target(codecs FAMILY codecs LINKS codecs_under_test FOR_TESTS)
  scifuzz_add_fuzz_test(codecs)

  # The planted bugs under AFL++, which needs no library built for it.
  # As a glob, so that installing AFL++ later makes the next build configure again.
  file(GLOB drivers CONFIGURE_DEPENDS /usr/lib/afl/libAFLDriver.a /usr/local/lib/afl/libAFLDriver.a)
  if(drivers AND SCIFUZZ_ENGINE STREQUAL "libfuzzer")
    list(POP_BACK drivers driver)
    cmake_path(REPLACE_FILENAME driver afl-compiler-rt.o OUTPUT_VARIABLE runtime)
    add_library(planted_for_afl STATIC planted/bugs.cc)
    target_include_directories(planted_for_afl PUBLIC .)
    target_link_libraries(planted_for_afl PUBLIC runtime)
    target_compile_options(planted_for_afl PRIVATE -fsanitize-coverage=trace-pc-guard)
    add_executable(planted_under_afl $<TARGET_OBJECTS:planted_target>)
    target_link_libraries(planted_under_afl PRIVATE planted_for_afl scifuzz::engine_entry
      "${driver}" "${runtime}")
  endif()

  add_library(text_parsers STATIC ../fuzzers/protocol/witness.cc ../repro/src/compare/views.cc
    ../fuzzers/protocol/events.cc ../fuzzers/protocol/known_faults.cc ../repro/src/io/text.cc
    ../repro/src/compare/descriptions.cc ../repro/src/compare/comparator.cc
    ../repro/src/verdict/exception.cc ../repro/src/verdict/function_name.cc
    ../repro/src/verdict/memcheck_log.cc)
  target_include_directories(text_parsers PUBLIC ../repro/src)
  target_compile_options(text_parsers PRIVATE -O0 ${SCIFUZZ_COVERAGE_FLAGS})
  target_link_libraries(text_parsers PUBLIC runtime fmt::fmt)
  scifuzz_add_target(text_formats FAMILY text_formats LINKS text_parsers FOR_TESTS)
  scifuzz_add_fuzz_test(text_formats "${CMAKE_CURRENT_SOURCE_DIR}/text_formats/seeds")
endif()

scifuzz_write_manifest("${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

add_library(test_support STATIC program.cc auditing.cc)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC GTest::gmock GTest::gtest_main
  nlohmann_json::nlohmann_json)
target_compile_definitions(test_support PRIVATE "SCIFUZZ_BIN=\"${bin}\""
  "SCIFUZZ_PLANTED_BIN=\"${CMAKE_RUNTIME_OUTPUT_DIRECTORY}\""
  "SCIFUZZ_CHECKOUT=\"${PROJECT_SOURCE_DIR}\"")

# scifuzz_add_tests(<folder> <library>...) makes one program of <folder>/*_test.cc.
function(scifuzz_add_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cc)
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE test_support ${ARGN})
  target_compile_options(${folder}_tests PRIVATE -O0)
  target_precompile_headers(${folder}_tests PRIVATE program.h)
  # The limit only ends a test that hangs. Some compile, at a low priority.
  gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 900)
endfunction()

scifuzz_can_test(can_test targets hdf5 netcdf graphblas)
if(can_test)
  scifuzz_add_tests(targets hdf5_exercise netcdf_exercise graphblas_io hdf5_seed_builder oracle
    hdf5_codecs)
  scifuzz_add_declaration(targets_tests "" netcdf)
  add_library(tampered_read OBJECT planted/tampered_read.cc)
  target_link_libraries(tampered_read PUBLIC runtime scifuzz::hdf5)
  foreach(name hdf5_roundtrip netcdf_roundtrip)
    add_executable(${name}_tampered)
    target_link_libraries(${name}_tampered PRIVATE tampered_read ${name}_target
      scifuzz::replay_entry)
    target_link_options(${name}_tampered PRIVATE LINKER:--wrap=H5Dread,--wrap=H5Adelete)
  endforeach()
  target_sources(netcdf_roundtrip_tampered PRIVATE planted/tampered_netcdf.cc)
  target_link_options(netcdf_roundtrip_tampered PRIVATE
    LINKER:--wrap=nc_enddef,--wrap=nc_get_vara)
  add_library(deaths_entry OBJECT deaths_main.cc)
  target_link_libraries(deaths_entry PUBLIC faults hdf5_api)
  foreach(library hdf5 netcdf)
    add_executable(${library}_deaths)
    target_link_libraries(${library}_deaths PRIVATE deaths_entry ${library}_faults_target)
  endforeach()
  add_executable(planted_faults planted/careless_library.cc)
  scifuzz_add_declaration(planted_faults "" planted)
  target_link_libraries(planted_faults PRIVATE faults scifuzz::replay_entry)
  add_executable(hdf5_tampered planted/tampered_visit.cc)
  target_link_libraries(hdf5_tampered PRIVATE hdf5_target scifuzz::replay_entry)
  target_link_options(hdf5_tampered PRIVATE LINKER:--wrap=H5Lvisit,--wrap=H5Lvisit2)
  foreach(library hdf5 netcdf)
    add_executable(${library}_tool_tampered planted/tampered_tool.cc
      $<TARGET_OBJECTS:${library}_tool>)
    target_link_libraries(${library}_tool_tampered PRIVATE ${${library}.TOOL_USES}
      scifuzz::tool_entry)
    target_link_options(${library}_tool_tampered PRIVATE LINKER:--wrap=H5Dread,--wrap=H5Dread_chunk)
  endforeach()
endif()
scifuzz_can_test(can_test hdf4 hdf4)
if(can_test)
  scifuzz_add_tests(hdf4 hdf4_io)
endif()
scifuzz_can_test(can_test lagraph lagraph)
if(can_test AND TARGET lagraph_grb_target)
  add_library(tampered_lagraph OBJECT planted/tampered_lagraph.cc)
  target_link_libraries(tampered_lagraph PUBLIC lagraph_io)
  scifuzz_add_tests(lagraph)
  foreach(name lagraph_grb matrix_market)
    add_executable(${name}_tampered)
    target_link_libraries(${name}_tampered PRIVATE tampered_lagraph ${name}_target
      scifuzz::replay_entry)
    target_link_options(${name}_tampered PRIVATE
      LINKER:--wrap=LAGraph_demo_binread,--wrap=LAGraph_MMRead,--wrap=LAGraph_MMWrite)
  endforeach()
endif()
if(NOT SCIFUZZ_REPRO_FROM AND SCIFUZZ_SANITIZER STREQUAL "address")
  scifuzz_add_tests(repro repro_commands)
  target_sources(repro_tests PRIVATE ../fuzzers/thinc/model.cc)
  # repro's code looks for it beside the running program.
  file(CREATE_LINK "${bin}/scifuzz_launcher" "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/scifuzz_launcher"
    SYMBOLIC)
  scifuzz_add_tests(scripts)
  target_sources(scripts_tests PRIVATE scripts/toy_library.cc)
  scifuzz_add_tests(promises)
endif()

if(SCIFUZZ_SANITIZER STREQUAL "address")
  add_library(soak_entry OBJECT soak_main.cc)
  target_link_libraries(soak_entry PUBLIC runtime)
  get_property(names GLOBAL PROPERTY scifuzz_target_names)
  foreach(name IN LISTS names)
    if(${name}.target.RUNS_PROGRAMS)
      continue()  # They leak, as programs may.
    endif()
    add_executable(${name}_soak)
    target_link_libraries(${name}_soak PRIVATE ${name}_target soak_entry)
    set(inputs 2000)
    if(name MATCHES "^(hdf.|netcdf)_(roundtrip|faults)$")
      set(inputs 600)  # Each writes a file.
    endif()
    add_test(NAME soak.${name} COMMAND ${name}_soak ${inputs} "${${name}.target.SEEDS}")
    # Recording whole stacks, and cycling through cold memory, would take most of the time.
    set_tests_properties(soak.${name} PROPERTIES
      ENVIRONMENT ASAN_OPTIONS=malloc_context_size=2:quarantine_size_mb=8)
  endforeach()
endif()
