# Where HDF4 comes from, and how it is built. Debian 12's 4.2.15 can be tested as installed.

set(git https://github.com/HDFGroup/hdf4.git)
foreach(set debian13 newest)
  scifuzz_pin(${set} hdf4 VERSION 4.3.0 SUITE trixie PACKAGE libhdf4
    GIT ${git} TAG hdf4.3.0
    COMMIT 8f4844800098b9360787f30fd277775782fd7160
    SHA256 a6639a556650e6ea8632a17b8188a69de844bdff54ce121a1fd5b92c8dd06cb1)
endforeach()
scifuzz_pin(upstream hdf4 VERSION 4.4.0 SUITE sid PACKAGE libhdf4
  GIT ${git} TAG hdf4.4.0
  SHA256 ba0a299eb66a959d0499c0497d6c2e37e2149d7fc05d7bf4ba60eeba3b95ac33)

find_library(SCIFUZZ_JPEG NAMES libjpeg.a jpeg NAMES_PER_DIR REQUIRED)
find_library(SCIFUZZ_ZLIB NAMES libz.a z NAMES_PER_DIR REQUIRED)

scifuzz_add_library(hdf4
  ARCHIVES libmfhdf.a libhdf.a
  SYSTEM_LIBRARIES "${SCIFUZZ_JPEG}" "${SCIFUZZ_ZLIB}" -lm
  OPTIONS
    -DHDF4_BUILD_TOOLS=OFF -DHDF4_BUILD_UTILS=OFF -DHDF4_BUILD_NETCDF_TOOLS=OFF
    -DHDF4_BUILD_EXAMPLES=OFF -DHDF4_BUILD_FORTRAN=OFF -DHDF4_BUILD_JAVA=OFF -DHDF4_NO_PACKAGES=ON
    -DHDF4_DISABLE_COMPILER_WARNINGS=ON
    # Its netCDF-2 functions then get a prefix, and do not clash with netCDF-C's.
    -DHDF4_ENABLE_NETCDF=OFF
  FEATURE_HEADER h4config.h
  FEATURES_ON H4_HAVE_LIBJPEG H4_HAVE_LIBZ
  FEATURES_OFF H4_HAVE_NETCDF
  PROGRESS_AT "00|25|50|75")
