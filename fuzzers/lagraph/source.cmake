# Where LAGraph comes from, and how it is built. Debian 12 has none.

foreach(set debian13 newest)
  scifuzz_pin(${set} lagraph VERSION 1.1.5 SUITE trixie PACKAGE suitesparse
    GIT https://github.com/DrTimothyAldenDavis/SuiteSparse.git TAG v7.10.1
    COMMIT 31572b33461e17eb3836c8cda9b1e5920ab1dfa0
    SHA256 f33dc4dbbaa16711861bb986604ac7ea15d949276951c706c6997d5567cebfcc)
endforeach()
scifuzz_pin(upstream lagraph VERSION suitesparse-7.14.1 SUITE sid PACKAGE suitesparse
  GIT https://github.com/DrTimothyAldenDavis/SuiteSparse.git TAG v7.14.1
  SHA256 9b93a75f42de5da1af8ac30dc55dacfe9d22a1fe70a1b9fa0150cc58ff48ce46)

# binread is a static function in a header of the demo programs. A pointer to it adds no frame to
# a stack, and the header is installed for the reports' C programs.
set(lagraph_add_binread [=[
if(NOT TARGET lagraph_binread)
  set(source "${CMAKE_BINARY_DIR}/binread.c")
  file(CONFIGURE OUTPUT "${source}" CONTENT "#include <LAGraph_demo.h>
int (*const LAGraph_demo_binread)(GrB_Matrix*, FILE*) = binread;")
  add_library(lagraph_binread STATIC "${source}")
  target_include_directories(lagraph_binread PRIVATE src/benchmark src/test/include src/utility)
  target_link_libraries(lagraph_binread PRIVATE LAGraph_static)
  install(TARGETS lagraph_binread DESTINATION lib)
  install(FILES src/benchmark/LAGraph_demo.h src/test/include/LG_test.h src/utility/LG_internal.h
    DESTINATION include)
  # No reader calls the algorithms, so they are built to compile fast.
  file(GLOB_RECURSE algorithms src/algorithm/*.c experimental/algorithm/*.c)
  cmake_language(DEFER CALL set_source_files_properties ${algorithms} DIRECTORY src experimental
    PROPERTIES COMPILE_OPTIONS -O0)
endif()]=])

scifuzz_add_library(lagraph
  ARCHIVES liblagraph_binread.a liblagraphx.a liblagraph.a
  NEEDS graphblas
  SUBDIRECTORY LAGraph
  INCLUDE_SUBFOLDER suitesparse
  OPTIONS
    -DCMAKE_PREFIX_PATH=<NEEDS> -DGraphBLAS_ROOT=<NEEDS> -DBUILD_STATIC_LIBS=ON
    -DLAGRAPH_USE_OPENMP=OFF -DSUITESPARSE_USE_OPENMP=OFF -DSUITESPARSE_USE_CUDA=OFF
    -DSUITESPARSE_USE_FORTRAN=OFF
  PROJECT_INCLUDE "${lagraph_add_binread}"
  PROGRESS_AT "00|50")
