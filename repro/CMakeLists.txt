file(GLOB cases CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/cases" cases/*/case.json)
foreach(case IN LISTS cases)
  cmake_path(GET case PARENT_PATH name)
  add_test(NAME case.${name} COMMAND "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/repro" test ${name})
  set_tests_properties(case.${name} PROPERTIES SKIP_REGULAR_EXPRESSION "1 skipped")
endforeach()

if(SCIFUZZ_REPRO_FROM)
  # Another flavour has built them already.
  add_custom_target(repro_programs ALL
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${SCIFUZZ_REPRO_FROM}/repro"
      "${SCIFUZZ_REPRO_FROM}/scifuzz_launcher" "${SCIFUZZ_REPRO_FROM}/scifuzz_afl_mutator.so"
      "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}"
    COMMENT "Copying repro" VERBATIM)
  return()
endif()

find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS src/*/*.cc)
add_library(repro_core STATIC ${sources})
target_include_directories(repro_core PUBLIC src)
target_link_libraries(repro_core PUBLIC support_plain fmt::fmt nlohmann_json::nlohmann_json
  Threads::Threads)

add_executable(repro src/main.cc src/command_line.cc)
target_link_libraries(repro PRIVATE repro_core CLI11::CLI11)
set_source_files_properties(src/command_line.cc PROPERTIES COMPILE_OPTIONS -O0)

add_executable(scifuzz_launcher src/launcher_main.cc)
target_link_libraries(scifuzz_launcher PRIVATE support_plain)

add_library(scifuzz_afl_mutator MODULE ../fuzzers/mutate/afl_plugin.cc src/builds/catalogue.cc)
target_include_directories(scifuzz_afl_mutator PRIVATE src)
# The shared zlib comes first, since its archive may not be fit for a shared library.
target_link_libraries(scifuzz_afl_mutator PRIVATE z support_plain)
set_target_properties(scifuzz_afl_mutator PROPERTIES PREFIX ""
  LIBRARY_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

add_custom_target(repro_programs DEPENDS repro scifuzz_launcher scifuzz_afl_mutator)
