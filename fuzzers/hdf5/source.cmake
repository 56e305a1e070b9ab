# Where HDF5 comes from, and how it is built.

set(git https://github.com/HDFGroup/hdf5.git)
scifuzz_pin(debian12 hdf5 VERSION 1.10.8 SUITE bookworm PACKAGE hdf5
  GIT ${git} TAG hdf5-1_10_8
  COMMIT 111c7ae9ac2efc29e8b399e6951253af9110b81a
  SHA256 7b38e58ff83b13fd8959a90b13bf896bc318ba096c940ab0847abf3ad41a0b31)
scifuzz_pin(debian13 hdf5 VERSION 1.14.5 SUITE trixie PACKAGE hdf5
  GIT ${git} TAG hdf5_1.14.5
  COMMIT 0fe0459fc24d71be13d5f266513c2832b525671b
  SHA256 71cdb04c151ef4e8a7f88907adfc4f3b75afd44e96fbd55775e1c9d7c4e7c112)
scifuzz_pin(newest hdf5 VERSION 1.14.6 SUITE sid PACKAGE hdf5
  GIT ${git} TAG hdf5_1.14.6
  COMMIT 7bf340440909d468dbb3cf41f0ea0d87f5050cea
  SHA256 c18bc47d07f76a5c2cfb70773bfe4152857e48ca4c96e7aef2684c96fa0e6a7c)
scifuzz_pin(upstream hdf5 VERSION 2.2.0 SUITE sid PACKAGE hdf5
  GIT ${git} TAG 2.2.0
  COMMIT 49df1b4e5ca4108d56e80f06321a749da1535268
  SHA256 69fb755fa24f9f41573c459f212f64103ba17b89c0ce8fb17cafa920e01d0013)

find_library(SCIFUZZ_ZLIB NAMES libz.a z NAMES_PER_DIR REQUIRED)
find_library(SCIFUZZ_SZIP NAMES libsz.a sz NAMES_PER_DIR REQUIRED)
find_library(SCIFUZZ_AEC NAMES libaec.a aec NAMES_PER_DIR REQUIRED)

# HDF5 looks for a CMake package of libaec, under either name, and Debian 12 ships none.
string(CONFIGURE [=[
if(NOT TARGET libaec::sz)
  add_library(libaec::aec INTERFACE IMPORTED GLOBAL)
  add_library(libaec::sz INTERFACE IMPORTED GLOBAL)
  target_link_libraries(libaec::sz INTERFACE "@SCIFUZZ_SZIP@" "@SCIFUZZ_AEC@")
endif()
foreach(name szip libaec)
  set(stem "${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${name}-config")
  file(WRITE "${stem}.cmake"
    "set(SZIP_FOUND ON)\nset(libsz_FOUND ON)\nset(SZIP_LIBRARIES libaec::sz)")
  file(WRITE "${stem}-version.cmake" "set(PACKAGE_VERSION_COMPATIBLE ON)")
endforeach()]=] hdf5_provide_szip @ONLY)

# HDF5's free lists would hide heap errors from the sanitizer.
set(hdf5_shows_frees ON)
if(SCIFUZZ_SANITIZER STREQUAL "plain")
  set(hdf5_shows_frees OFF)
endif()

# An option appears under every name that it has had.
scifuzz_add_library(hdf5
  ARCHIVES libhdf5_hl.a libhdf5.a
  SYSTEM_LIBRARIES "${SCIFUZZ_SZIP}" "${SCIFUZZ_AEC}" "${SCIFUZZ_ZLIB}" -lm -ldl
  OPTIONS
    -DHDF5_BUILD_HL_LIB=ON -DHDF5_BUILD_TOOLS=OFF -DHDF5_BUILD_UTILS=OFF -DHDF5_BUILD_EXAMPLES=OFF
    -DHDF5_BUILD_CPP_LIB=OFF -DHDF5_BUILD_FORTRAN=OFF -DHDF5_BUILD_JAVA=OFF -DHDF5_NO_PACKAGES=ON
    -DHDF5_DISABLE_COMPILER_WARNINGS=ON
    -DHDF5_ENABLE_Z_LIB_SUPPORT=ON -DHDF5_ENABLE_ZLIB_SUPPORT=ON
    -DHDF5_ENABLE_SZIP_SUPPORT=ON -DHDF5_ENABLE_SZIP_ENCODING=ON -DUSE_LIBAEC=ON
    -DHDF5_ENABLE_USING_MEMCHECKER=${hdf5_shows_frees}
    # clang 14's runtime lacks the _Float16 helpers.
    -DHDF5_ENABLE_NONSTANDARD_FEATURE_FLOAT16=OFF
  PROJECT_INCLUDE "${hdf5_provide_szip}"
  FEATURE_HEADER H5pubconf.h
  FEATURES_ON H5_HAVE_FILTER_DEFLATE H5_HAVE_FILTER_SZIP
  FEATURES_OFF H5_HAVE_ROS3_VFD H5_HAVE_LIBHDFS H5_HAVE_MIRROR_VFD
  FEATURES_${hdf5_shows_frees} H5_USING_MEMCHECKER
  PROGRESS_AT "00|25|50|75")
