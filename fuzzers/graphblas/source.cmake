# Where GraphBLAS comes from, and how it is built.

set(git https://github.com/DrTimothyAldenDavis/GraphBLAS.git)
scifuzz_pin(debian12 graphblas VERSION 7.4.0 SUITE bookworm PACKAGE suitesparse-graphblas
  GIT ${git} TAG v7.4.0
  COMMIT 87bad71cee2195eff52444bfa1b447426f2db701
  SHA256 e04a5142583c5c51b340a622e8bc9eaed7e971fedbb5ab99f113346da214cdd8)
foreach(set debian13 newest)
  scifuzz_pin(${set} graphblas VERSION 10.0.1 SUITE trixie PACKAGE suitesparse
    GIT https://github.com/DrTimothyAldenDavis/SuiteSparse.git TAG v7.10.1
    COMMIT 31572b33461e17eb3836c8cda9b1e5920ab1dfa0
    SHA256 f33dc4dbbaa16711861bb986604ac7ea15d949276951c706c6997d5567cebfcc)
endforeach()
# Where a version is no number, repro takes it from the library's header.
scifuzz_pin(upstream graphblas VERSION suitesparse-7.14.1 SUITE sid PACKAGE suitesparse
  GIT https://github.com/DrTimothyAldenDavis/SuiteSparse.git TAG v7.14.1
  SHA256 9b93a75f42de5da1af8ac30dc55dacfe9d22a1fe70a1b9fa0150cc58ff48ce46)

# These files hold the kernels for any type, each as one function of thousands of blocks. With
# counters, optimizing one of them takes up to minutes. They only compute with a matrix that has been
# read and validated, and with a small one, so speed does not matter there.
set(graphblas_spare_the_kernels [=[
foreach(stem AxB_* add_phase2 emult_* subassign_* bitmap_assign_* masker_phase2 subref_phase3)
  file(GLOB_RECURSE kernels "${CMAKE_CURRENT_SOURCE_DIR}/Source/GB_${stem}.c")
  set_source_files_properties(${kernels} PROPERTIES COMPILE_OPTIONS -O0)
endforeach()]=])

# An option appears under every name that it has had.
scifuzz_add_library(graphblas
  ARCHIVES libgraphblas.a
  SYSTEM_LIBRARIES -lm -ldl
  # Within SuiteSparse. Its own tree has a folder of that name too, for its MATLAB interface.
  SUBDIRECTORY GraphBLAS UNLESS_TREE_HAS Source
  INCLUDE_SUBFOLDER suitesparse
  # AFL++'s compiler takes minutes for each of its largest functions.
  CLANG_COUNTS_FOR_AFL
  OPTIONS
    # Without the kernels for each pair of types, which are most of the code.
    -DGRAPHBLAS_COMPACT=ON -DCOMPACT=ON
    -DGRAPHBLAS_USE_JIT=OFF -DGRAPHBLAS_USE_OPENMP=OFF -DNOPENMP=ON -DGRAPHBLAS_USE_CUDA=OFF
    -DSUITESPARSE_USE_OPENMP=OFF -DSUITESPARSE_USE_CUDA=OFF -DENABLE_CUDA=OFF
    -DSUITESPARSE_USE_FORTRAN=OFF -DSUITESPARSE_DEMOS=OFF
    -DBUILD_STATIC_LIBS=ON -DGRAPHBLAS_BUILD_STATIC_LIBS=ON -DNSTATIC=OFF
  PROJECT_INCLUDE "${graphblas_spare_the_kernels}"
  PROGRESS_AT "00")
