find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
include(GoogleTest)
set(bin "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/bin")

# The planted bugs have a manifest of their own, which repro takes with --bin.
add_library(planted_bugs STATIC planted/bugs.cc)
target_include_directories(planted_bugs PUBLIC .)
target_link_libraries(planted_bugs PUBLIC harness_flags)
set_source_files_properties(planted/bugs.cc PROPERTIES COMPILE_OPTIONS
  "-O0;-fsanitize=signed-integer-overflow;${SCIFUZZ_COVERAGE_FLAGS}")
scifuzz_add_target(planted FAMILY planted LINKS planted_bugs FOR_TESTS)
if(NOT SCIFUZZ_REPRO_FROM AND SCIFUZZ_SANITIZER STREQUAL "address")
  scifuzz_add_target(format_map FAMILY format_map LINKS format_maps FOR_TESTS)
  target_include_directories(format_map_target PRIVATE .)
  # libFuzzer writes to its first folder.
  set(scratch "${CMAKE_CURRENT_BINARY_DIR}/format_map_corpus")
  file(GLOB seed_folders "${PROJECT_SOURCE_DIR}/seeds/*")
  add_test(NAME fuzz.format_map COMMAND sh -c [[rm -rf "$1" && mkdir "$1" && exec "$0" "$@"]]
    $<TARGET_FILE:format_map_fuzzer> "${scratch}" ${seed_folders} -seed=1 -runs=20000 -verbosity=0)
endif()
scifuzz_write_manifest("${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

add_library(test_support STATIC program.cc)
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
  gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)
endfunction()

scifuzz_add_tests(targets hdf5_walker netcdf_walker graphblas_io hdf5_seed_builder)
if(NOT SCIFUZZ_REPRO_FROM AND SCIFUZZ_SANITIZER STREQUAL "address")
  scifuzz_add_tests(repro repro_core)
  # repro_core looks for it beside the running program.
  file(CREATE_LINK "${bin}/scifuzz_launcher" "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/scifuzz_launcher"
    SYMBOLIC)
  scifuzz_add_tests(scripts)
endif()

if(SCIFUZZ_SANITIZER STREQUAL "address")
  add_library(soak_entry OBJECT soak_main.cc)
  target_link_libraries(soak_entry PUBLIC harness)
  get_property(names GLOBAL PROPERTY scifuzz_target_names)
  foreach(name IN LISTS names)
    add_executable(${name}_soak)
    target_link_libraries(${name}_soak PRIVATE ${name}_target soak_entry guards)
    add_test(NAME soak.${name} COMMAND ${name}_soak 2000 "${PROJECT_SOURCE_DIR}/seeds/${name}")
  endforeach()
endif()
