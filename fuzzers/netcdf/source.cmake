# Where netCDF-C comes from, and how it is built.

set(git https://github.com/Unidata/netcdf-c.git)
scifuzz_pin(debian12 netcdf VERSION 4.9.0 SUITE bookworm PACKAGE netcdf
  GIT ${git} TAG v4.9.0
  COMMIT d56c50491692659e3769750d44398ddd9c84d05e
  SHA256 9f4cb864f3ab54adb75409984c6202323d2fc66c003e5308f3cdf224ed41c0a6)
scifuzz_pin(debian13 netcdf VERSION 4.9.3 SUITE trixie PACKAGE netcdf
  GIT ${git} TAG v4.9.3
  COMMIT 3a6b1debf1557f07b606ce3653e44f0d711203be
  SHA256 990f46d49525d6ab5dc4249f8684c6deeaf54de6fec63a187e9fb382cc0ffdff)
scifuzz_pin(newest netcdf VERSION 4.10.1 SUITE sid PACKAGE netcdf
  GIT ${git} TAG v4.10.1
  COMMIT ad3d53827ab4c70f65a63eae7aad660da58e6cb5
  SHA256 33c27231c478c3b35da7c7758fbdd02da1fe407abcb16ddfe195f69d164f930d)
scifuzz_pin(upstream netcdf VERSION 4.10.1 SUITE sid PACKAGE netcdf
  GIT ${git} TAG v4.10.1
  COMMIT ad3d53827ab4c70f65a63eae7aad660da58e6cb5
  SHA256 33c27231c478c3b35da7c7758fbdd02da1fe407abcb16ddfe195f69d164f930d)

# An option appears under every name that it has had.
set(netcdf_options -DNETCDF_BUILD_UTILITIES=OFF -DBUILD_UTILITIES=OFF)
foreach(feature NCZARR NCZARR_ZIP)
  list(APPEND netcdf_options -DNETCDF_ENABLE_${feature}=ON -DENABLE_${feature}=ON)
endforeach()
foreach(feature DAP DAP4 BYTERANGE S3 NCZARR_S3 PLUGINS LIBXML2 REMOTE_FUNCTIONALITY TESTS EXAMPLES
    FILTER_TESTING FILTER_BZ2 FILTER_BLOSC FILTER_ZSTD)
  list(APPEND netcdf_options -DNETCDF_ENABLE_${feature}=OFF -DENABLE_${feature}=OFF)
endforeach()
# netCDF-C leaves its longest names without their end, on the stack, and newer compilers happen to
# have a zero there. Filling its larger arrays too would cost time.
set(netcdf_flags "")
if(CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 18 AND SCIFUZZ_ENGINE STREQUAL "libfuzzer"
    AND SCIFUZZ_SANITIZER MATCHES "^(address|undefined)$")
  set(netcdf_flags -ftrivial-auto-var-init=pattern -ftrivial-auto-var-init-max-size=1024)
endif()
include("${CMAKE_CURRENT_LIST_DIR}/libzip/source.cmake")
scifuzz_add_library(netcdf
  ARCHIVES libnetcdf.a libzip.a
  BUNDLES libzip
  PROJECT_FOLDER filters
  FLAGS ${netcdf_flags}
  NEEDS hdf5
  OPTIONS ${netcdf_options} -DHDF5_ROOT=<NEEDS> -DHDF5_USE_STATIC_LIBRARIES=ON
    -DZip_ROOT=<BUNDLES>
  # HDF5's exported targets name these without looking for them.
  PROJECT_INCLUDE "find_package(ZLIB)\nfind_package(Threads)\n${hdf5_provide_szip}"
  KEPT_HEADER config.h
  FEATURE_HEADER netcdf_meta.h
  FEATURES_ON NC_HAS_HDF5 NC_HAS_CDF5 NC_HAS_SZIP NC_HAS_NCZARR [A-Z_]*ENABLE_NCZARR_ZIP
  FEATURES_OFF NC_HAS_DAP2 NC_HAS_DAP4 NC_HAS_BYTERANGE NC_HAS_S3
  PROGRESS_AT "00|25|50|75")
