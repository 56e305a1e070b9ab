cmake_minimum_required(VERSION 3.25)

# libFuzzer comes with clang, so that is the default wherever the user has not chosen.
if(NOT DEFINED CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
  set(CMAKE_C_COMPILER clang)
  set(CMAKE_CXX_COMPILER clang++)
endif()
project(scifuzz VERSION 0.1.0 LANGUAGES C CXX)
if(NOT CMAKE_CXX_COMPILER_ID MATCHES Clang)
  message(FATAL_ERROR "scifuzz needs clang, but CXX is ${CMAKE_CXX_COMPILER}")
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
option(SCIFUZZ_WERROR "Treat compiler warnings as errors" ON)
add_compile_options(-Wall -Wextra -Wshadow -Wconversion $<$<BOOL:${SCIFUZZ_WERROR}>:-Werror>)
add_link_options(-fuse-ld=lld)

include(cmake/Flavour.cmake)
include(cmake/Libraries.cmake)
include(cmake/Targets.cmake)
enable_testing()

add_subdirectory(fuzzers)
add_subdirectory(repro)
# An install prefix may lack a library, and then has only its targets.
if(TARGET library_netcdf AND TARGET library_graphblas)
  add_subdirectory(seeds/generate)
  add_subdirectory(tests)
endif()
scifuzz_write_manifest("${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
