file(GLOB cases CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/cases" cases/*/case.json)
foreach(case IN LISTS cases)
  cmake_path(GET case PARENT_PATH name)
  # The seeds have tests of their own.
  add_test(NAME case.${name}
    COMMAND "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/repro" test --no-seeds ${name})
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
find_package(SQLite3 REQUIRED)
find_package(Threads REQUIRED)

# What reads children's output or runs for each input is optimized. The rest waits for children,
# and would take four times as long to compile.
add_library(busy_flags INTERFACE)
target_compile_options(busy_flags INTERFACE -O1)
add_library(idle_flags INTERFACE)
target_compile_options(idle_flags INTERFACE -O0)
add_library(repro_common INTERFACE)
target_include_directories(repro_common INTERFACE src)
target_link_libraries(repro_common INTERFACE mutate fmt::fmt nlohmann_json::nlohmann_json
  Threads::Threads)
foreach(kind busy idle)
  target_link_libraries(${kind}_flags INTERFACE repro_common)
endforeach()
scifuzz_add_headers(busy <fmt/format.h> <thread>)
scifuzz_add_headers(idle <fmt/format.h> <nlohmann/json.hpp> <thread>)

# From the bottom to the top: each folder may use those before it.
set(below repro_common mutate)
foreach(folder io:busy process:busy verdict:busy builds:idle compare:busy exec:busy replay:busy
    minimize:busy explain:busy findings:idle report:idle engines:idle campaign:idle fixes:idle
    conform:idle audit:busy gates:idle commands:idle cli:idle)
  string(REPLACE ":" ";" folder ${folder})
  list(POP_BACK folder kind)
  scifuzz_add_folder(repro_${folder} ${kind} src/${folder} USES ${below})
  set(below repro_${folder})
endforeach()
# Newer versions of CMake warn of the old name.
if(TARGET SQLite3::SQLite3)
  target_link_libraries(repro_audit PRIVATE SQLite3::SQLite3)
else()
  target_link_libraries(repro_audit PRIVATE SQLite::SQLite3)
endif()
target_link_libraries(repro_cli PRIVATE CLI11::CLI11)

# The linker keeps the first copy of a template that it meets, so optimized code comes first.
add_executable(repro src/main.cc $<TARGET_OBJECTS:formats> $<TARGET_OBJECTS:repro_explain>)
scifuzz_compile_as(idle repro)
target_link_libraries(repro PRIVATE repro_cli)

add_executable(scifuzz_launcher src/launcher/main.cc src/launcher/io_faults.cc)
target_include_directories(scifuzz_launcher PRIVATE src)
target_link_libraries(scifuzz_launcher PRIVATE protocol Threads::Threads)

add_library(scifuzz_afl_mutator MODULE ../fuzzers/mutate/afl_plugin.cc)
# The shared zlib comes first, since its archive may not be fit for a shared library.
target_link_libraries(scifuzz_afl_mutator PRIVATE z mutate plain_flags)
set_target_properties(scifuzz_afl_mutator PROPERTIES PREFIX ""
  LIBRARY_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

add_custom_target(repro_programs DEPENDS repro scifuzz_launcher scifuzz_afl_mutator
    scifuzz_mutator scifuzz_validate)
