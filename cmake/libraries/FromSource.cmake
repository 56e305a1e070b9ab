# How each library under test is configured. An option appears under every name it has had.
include("${CMAKE_CURRENT_LIST_DIR}/Cached.cmake")

find_library(SCIFUZZ_ZLIB NAMES libz.a z REQUIRED)
find_library(SCIFUZZ_SZIP NAMES libsz.a sz REQUIRED)
find_library(SCIFUZZ_AEC NAMES libaec.a aec REQUIRED)

# HDF5 looks for a CMake package of libaec, under either name, and Debian 12 ships none.
string(CONFIGURE [=[
if(NOT TARGET libaec::sz)
  add_library(libaec::aec INTERFACE IMPORTED GLOBAL)
  add_library(libaec::sz INTERFACE IMPORTED GLOBAL)
  target_link_libraries(libaec::sz INTERFACE "@SCIFUZZ_SZIP@" "@SCIFUZZ_AEC@")
endif()
foreach(name szip libaec)
  set(stem "${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${name}-config")
  file(WRITE "${stem}.cmake" "set(SZIP_FOUND ON)\nset(SZIP_LIBRARIES libaec::sz)")
  file(WRITE "${stem}-version.cmake" "set(PACKAGE_VERSION_COMPATIBLE ON)")
endforeach()]=] provide_szip @ONLY)

scifuzz_add_library(hdf5
  ARCHIVES libhdf5_hl.a libhdf5.a
  SYSTEM_LIBRARIES "${SCIFUZZ_SZIP}" "${SCIFUZZ_AEC}" "${SCIFUZZ_ZLIB}" -lm -ldl
  OPTIONS
    -DHDF5_BUILD_HL_LIB=ON -DHDF5_BUILD_TOOLS=OFF -DHDF5_BUILD_UTILS=OFF -DHDF5_BUILD_EXAMPLES=OFF
    -DHDF5_BUILD_CPP_LIB=OFF -DHDF5_BUILD_FORTRAN=OFF -DHDF5_BUILD_JAVA=OFF -DHDF5_NO_PACKAGES=ON
    -DHDF5_DISABLE_COMPILER_WARNINGS=ON
    -DHDF5_ENABLE_Z_LIB_SUPPORT=ON -DHDF5_ENABLE_ZLIB_SUPPORT=ON
    -DHDF5_ENABLE_SZIP_SUPPORT=ON -DHDF5_ENABLE_SZIP_ENCODING=ON -DUSE_LIBAEC=ON
    # HDF5's free lists would hide heap errors from the sanitizer.
    -DHDF5_ENABLE_USING_MEMCHECKER=ON
    # clang 14's runtime lacks the _Float16 helpers.
    -DHDF5_ENABLE_NONSTANDARD_FEATURE_FLOAT16=OFF
  PROJECT_INCLUDE "${provide_szip}"
  FEATURE_HEADER H5pubconf.h
  FEATURES_ON H5_HAVE_FILTER_DEFLATE H5_HAVE_FILTER_SZIP H5_USING_MEMCHECKER
  FEATURES_OFF H5_HAVE_ROS3_VFD H5_HAVE_LIBHDFS H5_HAVE_MIRROR_VFD
  PROGRESS_AT "00|25|50|75")

set(netcdf_options -DNETCDF_BUILD_UTILITIES=OFF -DBUILD_UTILITIES=OFF)
foreach(feature DAP DAP4 BYTERANGE NCZARR PLUGINS LIBXML2 REMOTE_FUNCTIONALITY TESTS EXAMPLES
    FILTER_TESTING FILTER_BZ2 FILTER_BLOSC FILTER_ZSTD)
  list(APPEND netcdf_options -DNETCDF_ENABLE_${feature}=OFF -DENABLE_${feature}=OFF)
endforeach()
scifuzz_add_library(netcdf
  ARCHIVES libnetcdf.a
  NEEDS hdf5
  OPTIONS ${netcdf_options} -DHDF5_ROOT=<NEEDS> -DHDF5_USE_STATIC_LIBRARIES=ON
  # HDF5's exported targets name these without looking for them.
  PROJECT_INCLUDE "find_package(ZLIB)\nfind_package(Threads)\n${provide_szip}"
  FEATURE_HEADER netcdf_meta.h
  FEATURES_ON NC_HAS_HDF5 NC_HAS_CDF5 NC_HAS_SZIP
  FEATURES_OFF NC_HAS_DAP2 NC_HAS_DAP4 NC_HAS_BYTERANGE NC_HAS_NCZARR NC_HAS_S3
  PROGRESS_AT "00|25|50|75")

scifuzz_add_library(graphblas
  ARCHIVES libgraphblas.a
  SYSTEM_LIBRARIES -lm -ldl
  SUBDIRECTORY GraphBLAS
  OPTIONS
    # Without the kernels for each pair of types, which are most of the code.
    -DGRAPHBLAS_COMPACT=ON -DCOMPACT=ON
    -DGRAPHBLAS_USE_JIT=OFF -DGRAPHBLAS_USE_OPENMP=OFF -DNOPENMP=ON -DGRAPHBLAS_USE_CUDA=OFF
    -DSUITESPARSE_USE_OPENMP=OFF -DSUITESPARSE_USE_CUDA=OFF -DENABLE_CUDA=OFF
    -DSUITESPARSE_USE_FORTRAN=OFF -DSUITESPARSE_DEMOS=OFF
    -DBUILD_STATIC_LIBS=ON -DGRAPHBLAS_BUILD_STATIC_LIBS=ON -DNSTATIC=OFF
  PROGRESS_AT "00")
target_include_directories(library_graphblas SYSTEM INTERFACE "${graphblas_INCLUDE}/suitesparse")
list(APPEND graphblas_LINK_FLAGS "-I${graphblas_INCLUDE}/suitesparse")

add_dependencies(libraries build_hdf5 build_netcdf build_graphblas)
